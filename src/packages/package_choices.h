#pragma once

#include "packages/installed_package.h"

/// The files and names that a package tries in turn, where they depend on how it was built or on a variable.
namespace gpudeps {

Strings cupy_13_nccl(const InstalledPackages& packages, const Machine& machine);
Strings cupy_14_nccl(const InstalledPackages& packages, const Machine& machine);
Strings paddle_cublas(const InstalledPackages& packages, const Machine& machine);
Strings paddle_cudnn(const InstalledPackages& packages, const Machine& machine);
Strings paddle_nccl(const InstalledPackages& packages, const Machine& machine);
Strings tensorflow_cuda_libraries(const InstalledPackages& packages, const Machine& machine);
Strings vllm_collectives(const InstalledPackages& packages, const Machine& machine);

}  // namespace gpudeps
