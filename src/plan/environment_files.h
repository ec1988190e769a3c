#pragma once

#include <map>

#include "fs/walk.h"
#include "packages/package_files.h"

namespace gpudeps {

/// The shared objects of one Python environment. Its packages are searched when that is first needed.
class EnvironmentFiles {
 public:
  explicit EnvironmentFiles(const PythonEnvironment& environment) : environment_(environment) {}

  const std::vector<PackageFile>& all();
  /// A package's file of this name.
  const PackageFile* holder_of(const std::string& name);
  /// The files whose names start like this, in its packages and in its own library folder.
  Strings starting_with(const std::string& start);
  std::optional<std::string> named(const std::string& name);
  /// What the search could not enter.
  const std::vector<Unreadable>& unreadable() const { return unreadable_; }

 private:
  const PythonEnvironment& environment_;
  std::optional<std::vector<PackageFile>> all_;
  std::map<std::string, size_t> by_name_;
  std::optional<Strings> in_library_folder_;
  std::vector<Unreadable> unreadable_;
};

/// NVIDIA's wheels only hold files: importing one loads nothing.
bool only_holds_files(const std::string& package);

}  // namespace gpudeps
