#pragma once

#include <map>

#include "packages/python_environment.h"
#include "util/stakes.h"

namespace gpudeps {

/// A text file that people start.
struct Script {
  /// As it names it; `python3` for a Python file that is handed to Python.
  std::string interpreter;
  bool is_python = false;
  /// It names no interpreter that counts, so the active environment's runs it.
  bool takes_active_python = false;
  /// For another script, the program that it seems to start; empty if none shows.
  std::string starts;
};

/// Nothing for any other file.
std::optional<Script> read_script(const std::string& path);

struct ImportedModule {
  Reach reach = Reach::guarded;
  /// Those below it that are sure to be imported, such as a.b. Some may be mere attributes.
  Strings submodules;
};

/// By top-level name.
using Imports = std::map<std::string, ImportedModule>;

/// What a script or a module imports, itself or through the modules of any but another known package.
Imports imports_of_script(const std::string& path, const PythonEnvironment& environment);
Imports imports_of_module(const std::string& name, const PythonEnvironment& environment);

}  // namespace gpudeps
