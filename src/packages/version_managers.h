#pragma once

#include "target/machine.h"

namespace gpudeps {

/// The program that a shim of pyenv, asdf or mise would start from the working folder; nothing if it would fail.
/// Any other path stands for itself.
std::optional<std::string> program_behind(const Machine& machine, const std::string& path);
/// The program that a command of this name comes to.
std::optional<std::string> program_named(const Machine& machine, const std::string& name);

}  // namespace gpudeps
