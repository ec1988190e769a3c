#pragma once

#include <span>

#include "rules/finding.h"

/// One cause is one problem. A problem's findings stand together, and the first gives its heading and its fix.
namespace gpudeps {

/// Numbers the problems, and puts the worst first.
void group_by_culprit(std::vector<Finding>& findings);
/// Errors and warnings that one line cures have one cause too.
void group_by_fix(std::vector<Finding>& findings);
/// Puts the worst first again, and numbers the problems in that order.
void renumber(std::vector<Finding>& findings);

using Problem = std::span<const Finding>;
std::vector<Problem> problems_in(const std::vector<Finding>& findings);

}  // namespace gpudeps
