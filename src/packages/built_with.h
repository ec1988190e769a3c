#pragma once

#include <optional>
#include <string>

#include "catalog/catalog.h"
#include "packages/distribution.h"

namespace gpudeps {

/// The release that a build or a package recorded.
struct BuiltWith {
  const Library* library = nullptr;
  Version version;
  /// The file that says so.
  std::string source;
  /// The copy that the build chose, if it is known.
  std::string file;
  /// The package is meant to work with older releases too.
  bool older_is_fine = false;
  /// The requirement that names the wheel, if that is the source.
  std::optional<Requirement> pin;
};

}  // namespace gpudeps
