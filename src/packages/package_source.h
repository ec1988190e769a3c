#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "packages/condition.h"
#include "util/stakes.h"

namespace gpudeps {

/// How many modules are read to follow the imports of one package or script.
constexpr size_t most_modules = 2048;
/// Empty for a file that is absent, or so large that it is a generated table.
std::string python_source(const std::string& path);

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
  /// `paths` are its folders on the import path, or its module. `submodules`, such as a.b, are imported too.
  explicit PackageSource(Strings paths = {}, PythonPlatform platform = {}, const Strings& submodules = {});

  /// How surely importing the package loads this module or shared object, and fails with it. Nothing if no import
  /// names it, or none as surely as `at_least`. Asking for less reads less of the package.
  std::optional<Reach> reach_of(const std::string& file, Reach at_least = Reach::guarded);
  const CtypesUse& ctypes_use();

 private:
  void read_next_module();
  void note_import(std::string path, const std::string& top, Reach reach);

  Strings paths_;
  PythonPlatform platform_;
  /// By paths without their extensions: FOLDER/_C for `from . import _C`.
  std::map<std::string, Reach> reached_;
  /// Those whose own imports are not followed yet, the surest first.
  std::set<std::pair<Reach, std::string>> unread_;
  size_t modules_read_ = 0;
  std::optional<CtypesUse> ctypes_use_;
};

}  // namespace gpudeps
