#pragma once

#include "rules/finding.h"

namespace gpudeps {

/// A variable that a RUN exports is gone with its shell, so those parts of each fix become ENV.
void add_dockerfile_lines(std::vector<Finding>& findings);

}  // namespace gpudeps
