#pragma once

#include <map>
#include <string>

#include "fs/walk.h"
#include "packages/distribution.h"
#include "packages/python_environment.h"

namespace gpudeps {

/// A shared object that Python could open.
struct PackageFile {
  /// The top-level folder or module that holds it.
  std::string package;
  std::string path;
};

/// The shared objects in a package's folder, or the one that is a module by itself.
std::vector<PackageFile> shared_objects_at(const PythonEnvironment& environment, const std::string& package,
                                           const std::string& path, std::vector<Unreadable>* left_out = nullptr);
std::vector<PackageFile> shared_objects_of(const Distribution& distribution, const PythonEnvironment& environment);
/// Those of every package that the environment can import.
std::vector<PackageFile> shared_objects_in(const PythonEnvironment& environment,
                                           std::vector<Unreadable>* left_out = nullptr);

/// FOLDER/_C for FOLDER/_C.abi3.so. A variant such as MPI.mpich.abi3.so is not the module MPI.
std::string without_extensions(const std::string& path);
/// By the tag in its name.
bool is_extension_module(const std::string& path);
/// Test data, modules for another Python, and bundled libraries that nothing links.
bool is_never_imported(const PythonEnvironment& environment, const std::string& path);
bool is_for_another_python(const PythonEnvironment& environment, const std::string& path);
/// Whether the environment's Python finds any file for the module that `path` is named after.
bool has_module_for(const PythonEnvironment& environment, const std::string& path);

/// The top-level name under which the environment imports the file; empty if it does not.
std::string package_holding(const PythonEnvironment& environment, const std::string& path);

}  // namespace gpudeps
