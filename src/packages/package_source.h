#pragma once

#include <optional>
#include <set>
#include <string>

#include "util/text.h"

namespace gpudeps {

struct CtypesUse {
  bool opens_libraries = false;
  /// The strings in files that use ctypes which hold `.so`.
  Strings names;
  /// It lets cuda-pathfinder open NVIDIA's libraries, which finds them in their wheels.
  bool uses_pathfinder = false;
};

/// What a package's own Python says about shared objects. It is read when it is first asked about, and never run.
class PackageSource {
 public:
  /// `paths` are its folders on the import path, or its module.
  explicit PackageSource(Strings paths = {}) : paths_(std::move(paths)) {}

  /// Whether importing the package is sure to load this module or shared object, and fails without it.
  bool is_loaded_on_import(const std::string& file);
  const CtypesUse& ctypes_use();

 private:
  Strings paths_;
  /// Without their extensions: FOLDER/_C for `from . import _C`.
  std::optional<std::set<std::string>> loaded_on_import_;
  std::optional<CtypesUse> ctypes_use_;
};

}  // namespace gpudeps
