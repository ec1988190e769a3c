#pragma once

#include "rules/rule.h"

namespace gpudeps {

const std::vector<const Rule*>& all_rules();

/// Each gives the findings with their severities, by problem, the worst first.
std::vector<Finding> apply_rules(Facts& facts);
std::vector<Finding> apply_rules(const Cluster& cluster, const Comparison& comparison);

/// The text of docs/findings.md.
std::string findings_manual();

}  // namespace gpudeps
