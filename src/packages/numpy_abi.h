#pragma once

#include "packages/python_environment.h"

namespace gpudeps {

/// NumPy's distribution, if it is NumPy 2 or later; else null.
const Distribution* numpy_2_of(const PythonEnvironment& environment);
/// Whether an extension module uses NumPy's C API as NumPy 1 laid it out, so that it cannot be imported under NumPy 2.
bool is_built_for_numpy_1(const std::string& module);

}  // namespace gpudeps
