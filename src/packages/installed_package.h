#pragma once

#include "packages/built_with.h"
#include "packages/distribution.h"
#include "packages/packages.h"
#include "packages/python_environment.h"

namespace gpudeps {

/// A package as one environment has it.
struct InstalledPackage {
  /// Its import name.
  std::string name;
  /// As its metadata spells it; empty if there is none.
  std::string version;
  std::optional<Distribution> distribution;
  /// Null if it has no file under data/packages, or no release shows.
  const Package* known = nullptr;

  Version release() const { return release_of_wheel(version).value_or(Version{0}).first(3); }
  /// By its distribution's name, which is what people install.
  std::string title() const { return std::string(trim((distribution ? distribution->name : name) + " " + version)); }
};

/// The packages of one environment, held against the known ones.
class InstalledPackages {
 public:
  explicit InstalledPackages(const PythonEnvironment& environment) : environment_(environment) {}

  const PythonEnvironment& environment() const { return environment_; }
  /// By the name of a top-level folder or of a distribution.
  InstalledPackage find(const std::string& name) const;
  /// The package whose build decides which GPUs this one uses, which is mostly itself.
  InstalledPackage leader_of(const InstalledPackage& package) const;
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
/// Whether a wheel's name says that it holds a shared object: libcudf-cu12 for libcudf.so.
bool is_named_for(const std::string& wheel, const std::string& shared_object);

}  // namespace gpudeps
