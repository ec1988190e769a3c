#pragma once

#include "rules/checks.h"

namespace gpudeps {

/// What stops the load or mixes releases.
std::vector<Finding> explain(Survey& survey);
/// All that is wrong.
std::vector<Finding> diagnose(Survey& survey, const Target& target);

}  // namespace gpudeps
