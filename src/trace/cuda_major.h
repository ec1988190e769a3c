#pragma once

#include "trace/launch.h"

namespace gpudeps {

/// The CUDA major, or else the ROCm major, whose runtime a file links.
std::optional<unsigned> runtime_major_of(const Binary& file, bool is_cuda);
/// The CUDA major that the program or package itself was built for, if its files or its requirements tell.
std::optional<unsigned> cuda_major_of(const Launch& launch);
/// By the names of the GPU libraries' wheels among them.
std::optional<unsigned> cuda_major_in(const std::vector<Requirement>& requirements);

}  // namespace gpudeps
