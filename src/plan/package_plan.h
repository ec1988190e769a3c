#pragma once

#include "packages/package_source.h"
#include "plan/interpreter.h"
#include "plan/step.h"

namespace gpudeps {

/// How another module imports a package.
struct ImportUse {
  /// Such as a.b.
  Strings submodules;
  /// Nobody asked about the package itself, so only the files that an import is seen to load are sure to matter.
  bool is_incidental = false;
};

/// A Python package, or some of its files, to be examined.
struct PackageSubject {
  InstalledPackage package;
  std::vector<PackageFile> files;
  /// The package's other files, if only some are to be opened.
  std::vector<PackageFile> neighbours;
  /// The user named its one file, so that is meant to load.
  bool is_one_file = false;
  /// Whether to read its Python for the libraries that it hands to ctypes.
  bool follows_ctypes = false;
  ImportUse use;
};

struct PackagePlan {
  /// What the import is known to do.
  std::vector<Step> import;
  /// Each starts from the imported package. It is one file's step, after those of what has to be imported first.
  std::vector<std::vector<Step>> branches;
  /// The modules that the import needs, and that exist only for another Python.
  Strings foreign_modules;
  /// Those that were built for NumPy 1, if NumPy 2 is installed.
  std::vector<std::pair<std::string, Stakes>> numpy_1_modules;
  bool fits_its_entry = true;
};

PackagePlan plan_package(Interpreter& python, const PackageSubject& subject);

}  // namespace gpudeps
