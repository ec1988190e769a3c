#pragma once

#include "trace/plugin.h"

namespace gpudeps {

/// Why a plugin will not be used, as a sentence. Empty if it will be.
std::string problem_of(const Plugin& plugin);

}  // namespace gpudeps
