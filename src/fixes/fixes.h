#pragma once

#include "rules/finding.h"
#include "target/machine.h"

namespace gpudeps {

/// Gives each problem its line: a command to paste, or else advice as a shell comment.
/// `examined` holds the launches that the remedies point to, and whatever else a fix must not break.
void add_fixes(const Machine& machine, std::vector<Finding>& findings, std::span<const Launch> examined = {});

}  // namespace gpudeps
