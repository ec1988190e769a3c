#pragma once

#include "rules/rule.h"

namespace gpudeps {

/// Whether it would start on this very machine, with this process's variables and rights, and be for a GPU.
bool runs_here(const Facts& facts, const Launch& launch);
/// For what keeps the launch from every GPU that it is built for, if anything does.
std::optional<Finding> finding_for_barrier(Facts& facts, const Launch& launch);

}  // namespace gpudeps
