#pragma once

#include "cluster/comparison.h"
#include "rules/finding.h"

namespace gpudeps {

/// The nodes that differ or sent nothing, what they reported themselves, and the input that could not be used.
std::vector<Finding> check_nodes(const Cluster& cluster, const Comparison& comparison);

}  // namespace gpudeps
