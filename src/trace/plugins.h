#pragma once

#include "loader/process.h"
#include "trace/launch.h"

namespace gpudeps {

/// Whether it is NCCL, or a library with NCCL's functions and so with its plugins.
bool opens_plugins(const Library& library);

/// Does what `library`, which is `object` in the process, does when a communicator is made. A plugin that nothing asks
/// for and that is nowhere is left out.
std::vector<Plugin> trace_plugins(const Process& process, size_t object, const Library& library, Reach reach);

/// The same for the copy at `path` in a program that has no search path, and has loaded `companions` first.
std::vector<Plugin> trace_plugins(Host& host, const std::string& path, const Library& library,
                                  const Strings& companions);

}  // namespace gpudeps
