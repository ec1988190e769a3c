#pragma once

#include "packages/python_environment.h"

namespace gpudeps {

/// Fills in where the interpreter of `environment` looks for packages, as its `site` module would.
/// `settings` are those of pyvenv.cfg.
void find_import_path(const Machine& machine, const std::map<std::string, std::string>& settings,
                      PythonEnvironment& environment);

}  // namespace gpudeps
