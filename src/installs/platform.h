#pragma once

#include "installs/layout.h"

namespace gpudeps {

/// CUDA's or HIP's headers, which a library's header includes.
struct PlatformHeaders {
  Strings include_folders;
  std::optional<unsigned> cuda_major;
};

/// Those that go with these headers: a toolkit's, else those of the wheels or the environment that hold the install.
/// With `cuda_major`, headers of that major come first.
PlatformHeaders find_platform(const Machine& machine, const Library& library, const Headers& headers,
                              const std::optional<Version>& built_with, std::optional<unsigned> cuda_major);

}  // namespace gpudeps
