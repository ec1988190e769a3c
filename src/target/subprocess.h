#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "target/machine.h"

namespace gpudeps {

/// What a program prints on its standard output, or nothing if it does not finish in time.
std::optional<std::string> output_of(const Machine& machine, Strings command, std::chrono::milliseconds time_limit);

}  // namespace gpudeps
