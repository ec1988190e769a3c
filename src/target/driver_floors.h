#pragma once

#include "target/gpu.h"
#include "target/hardware.h"

/// The oldest of NVIDIA's drivers for each thing. docs/gpus.md has the sources.
namespace gpudeps {

std::optional<Version> driver_for_cuda(const Version& cuda);
std::optional<Version> driver_for_gpu(const Gpu& gpu);
/// `isa` is the version of the PTX language.
std::optional<Version> driver_for_ptx(const Version& isa);
/// A driver that is named by its branch alone may be any of that branch.
bool is_older(const Driver& driver, const std::optional<Version>& floor);

}  // namespace gpudeps
