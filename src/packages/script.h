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

/// The top-level modules that a Python script imports, itself or through modules of no known package, and how surely.
std::map<std::string, Reach> imports_of_script(const std::string& path, const PythonEnvironment& environment);
/// The top-level modules without which importing `module` fails, by the same walk.
Strings sure_imports_of(const std::string& module, const PythonEnvironment& environment);

}  // namespace gpudeps
