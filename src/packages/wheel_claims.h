#pragma once

#include "catalog/files.h"
#include "packages/distribution.h"
#include "packages/python_environment.h"
#include "util/stakes.h"

namespace gpudeps {

/// Files that are not as the wheels' RECORDs say: those of one library, or else all that the same wheels claim.
struct WheelConflict {
  struct Claimant {
    Distribution wheel;
    /// Whether the files on disk have the sizes that it lists.
    bool intact = true;
    /// The distributions that require it.
    Strings required_by;
    /// The release that one of those pins.
    std::string pin;
  };
  /// Null if the catalog does not know the files.
  const Library* library = nullptr;
  std::vector<Claimant> claimants;
  /// The files that are contested, gone or of another size, the main library first.
  Strings paths;
  /// Those of them that are gone.
  Strings gone;
  /// What its package loses, if one of those is a module or a library that only Python opens.
  std::optional<Stakes> lost_module;
  /// The release on disk now.
  Release release;
  /// A wheel of this library that a distribution pins, though it is not installed.
  std::optional<Requirement> wanted;

  /// Whether it is about the file that the loader fails on, or else about the name that it does not find.
  bool explains(const std::string& file, const std::string& name) const;
};

std::vector<WheelConflict> find_wheel_conflicts(Files& files, const PythonEnvironment& environment);

}  // namespace gpudeps
