#pragma once

#include "target/machine.h"

namespace gpudeps {

enum class Container : uint8_t { none, apptainer, kubernetes, podman, docker, other };

/// The runtime that this process runs under, by the marks that each leaves.
Container container_of(const Machine& machine);

}  // namespace gpudeps
