#pragma once

#include "packages/built_with.h"
#include "packages/distribution.h"
#include "packages/packages.h"

namespace gpudeps {

/// A package as one environment has it.
struct InstalledPackage {
  /// Its import name.
  std::string name;
  /// As its metadata spells it; empty if there is none.
  std::string version;
  std::optional<Distribution> distribution;
  /// The row for this release, else the nearest one. Null if the table does not know the package, or no release shows.
  const Package* row = nullptr;
  bool row_is_for_another_release = false;
};

/// The packages of one environment, held against the table.
class InstalledPackages {
 public:
  explicit InstalledPackages(const PythonEnvironment& environment) : environment_(environment) {}

  const PythonEnvironment& environment() const { return environment_; }
  /// By the name of a top-level folder or of a distribution.
  InstalledPackage find(const std::string& name) const;
  const Distribution* distribution(const std::string& name) const { return environment_.wheels().find(name); }
  /// The first file that a pattern matches below the import path, or else below the prefix.
  std::optional<std::string> file(std::string_view pattern) const;
  std::vector<BuiltWith> built_with(const InstalledPackage& package) const;

 private:
  std::optional<BuiltWith> read_note(const BuildNote& note) const;

  const PythonEnvironment& environment_;
};

/// The library that a wheel such as nvidia-nccl-cu12 holds.
const Library* library_of_wheel(const std::string& name);

}  // namespace gpudeps
