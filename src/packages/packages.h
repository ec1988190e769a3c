#pragma once

#include <optional>
#include <string>
#include <vector>

#include "catalog/catalog.h"
#include "loader/need.h"
#include "packages/python_environment.h"

namespace gpudeps {

class InstalledPackages;

/// One thing that a Python package does on its way to the libraries. Paths are patterns below the import path.
struct Step {
  enum class Kind : uint8_t {
    /// Python opens the file `what`.
    load,
    /// The same with RTLD_GLOBAL. If that fails, it opens all the wheels in `rescue`, and tries again.
    load_global,
    /// It opens those of NVIDIA's wheels that are there, by path.
    preload,
    /// The same, but only if the CUDA runtime has been loaded, and only up to the first that fails to load.
    preload_for_cuda,
    /// The same, but it also stops at the first that is missing.
    preload_for_cuda_until_missing,
    /// The interpreter opens the first of the names in `what` that loads, if any does.
    preload_first,
    /// The file `from`, or the interpreter, opens the first of the names in `what` that it finds.
    open,
    /// The same for each of the names.
    open_each,
    /// It imports the package `what`.
    import,
  };
  Kind kind = Kind::load;
  /// A wheel is `folder:library`, or one word for both. A library that starts with `lib` is an exact file name. A
  /// wheel after `?` may be missing where the others may not.
  std::string_view what;
  std::string_view from;
  Need need = Need::required;
  /// Gives the names in place of `what`.
  Strings (*choose)(const InstalledPackages&, const Machine&) = nullptr;
  std::string_view rescue;
};

/// Where a package records the release of a library that it was built with.
struct BuildNote {
  std::string_view library;
  /// A pattern below the import path, or below the environment's prefix.
  std::string_view file;
  /// The release follows these texts, which `|` separates. Without any, the file is the library's header.
  std::string_view after;
  bool older_is_fine = false;
};

/// How some releases of a package open the libraries.
struct Package {
  std::string_view import_name;
  /// Patterns for its distributions' names and for its top-level folders.
  std::string_view distributions;
  std::string_view folders;
  /// The first and the last release that this was read from.
  Version first;
  Version last;
  std::vector<Step> steps;
  /// Patterns for its files that only some users load.
  std::string_view optional_files;
  std::vector<BuildNote> build_notes;
  std::string_view advice;
  /// Patterns for the file without whose device code it cannot use a GPU.
  std::string_view gpu_library;
  /// Patterns for the extensions whose releases have its own numbers. The later ones pin no release of it.
  std::string_view numbered_alike;
};

const std::vector<Package>& known_packages();

/// Whether `name` matches one of the patterns, which spaces separate.
bool matches_any(std::string_view patterns, const std::string& name);

}  // namespace gpudeps
