#pragma once

#include <memory>
#include <optional>
#include <string>

#include "packages/wheel_index.h"
#include "target/machine.h"

namespace gpudeps {

/// A venv, a conda environment or a Python installation, known from its files alone.
struct PythonEnvironment {
  std::string prefix;
  /// Empty if it has none, like a conda environment without Python.
  std::string interpreter;
  /// That of the installation with its standard library; empty if that is not found.
  std::string base_prefix;
  /// X.Y, or 3* if nothing tells.
  std::string python;
  /// Its own site-packages folders, then those that it also sees: the user's, and its base installation's.
  Strings site_folders;
  /// sys.path without the standard library: PYTHONPATH, the site folders, and what their .pth files add.
  Strings import_path;
  /// Empty unless it exists and is among the site folders.
  std::string user_site;
  bool is_conda = false;
  bool is_venv = false;
  bool made_by_uv = false;
  /// The system's package manager claims it, by PEP 668.
  bool is_externally_managed = false;

  static PythonEnvironment at(const Machine& machine, const std::string& prefix);

  /// The folders and extension files that `import name` draws on.
  Strings locate(const std::string& name) const;
  bool has_pip() const { return !locate("pip").empty(); }
  /// The folders that editable installs map import names to, outside the import path.
  const std::multimap<std::string, std::string>& editable_folders() const;
  bool is_on_import_path(const std::string& folder) const;
  PythonPlatform platform() const;
  WheelIndex& wheels() const;

 private:
  /// What the import path holds. It is read once, when it is first needed, and copies made after that share it.
  struct Contents;
  Contents& contents() const;
  mutable std::shared_ptr<Contents> contents_;
};

/// A venv or a conda environment, as opposed to a Python installation, whose prefix may hold anything else too.
bool is_isolated_environment(const std::string& folder);
bool is_python_environment(const std::string& folder);
/// The site-packages or dist-packages folder that `path` is, or lies in.
std::optional<std::string> site_folder_holding(const std::string& path);
/// The environment that holds `path`.
std::optional<std::string> environment_above(const std::string& path);
/// Nothing for a script in an interpreter's place.
std::optional<std::string> environment_of_interpreter(const std::string& python);
/// The environment of `python3` on PATH, or of the one behind that shim.
std::optional<std::string> environment_on_path(const Machine& machine);
/// VIRTUAL_ENV, else CONDA_PREFIX, else the one on PATH.
std::optional<std::string> active_prefix(const Machine& machine);
std::optional<PythonEnvironment> active_environment(const Machine& machine);

}  // namespace gpudeps
