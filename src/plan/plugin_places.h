#pragma once

#include "target/machine.h"

namespace gpudeps {

/// The files that match `pattern` in the folders where AWS, HPC-X and Google install plugins and what those need.
Strings in_plugin_places(const Machine& machine, const std::string& pattern);

}  // namespace gpudeps
