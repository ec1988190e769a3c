#pragma once

#include "fs/walk.h"
#include "packages/python_environment.h"

namespace gpudeps {

/// The folders and records that describe an environment, and that this user may not read.
std::vector<Unreadable> unreadable_parts(const PythonEnvironment& environment);

}  // namespace gpudeps
