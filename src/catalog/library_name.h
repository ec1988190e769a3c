#pragma once

#include <optional>
#include <string>

#include "catalog/tables.h"
#include "catalog/version.h"

/// A `part` names one of a library's files by its stem, such as libcudnn_ops. It is empty for the main file.
namespace gpudeps {

/// What a name such as libcudnn_ops.so.9 claims to be.
struct LibraryName {
  const Library* library = nullptr;
  std::string part;
  /// What follows `.so.`.
  std::optional<Version> suffix;
  /// auditwheel renames what it bundles: libcudnn-74a4c495.so.9.1.0.
  bool bundled = false;

  std::optional<unsigned> major() const { return major_of(suffix); }
  const LibraryFile& file() const;
};

/// Only the last component of `path` counts.
std::optional<LibraryName> parse_library_name(std::string_view path);

/// The first of the library's files that a stem fits; null if none does.
const LibraryFile* find_file(const Library& library, std::string_view stem);
/// The catalog's row for a part that `parse_library_name` gave.
const LibraryFile& file_of(const Library& library, std::string_view part);

std::string file_stem(const Library& library, std::string_view part = {});
std::string soname_of(const Library& library, std::string_view part, unsigned major);
/// What the names of the main file and all its parts start with.
std::string_view common_start(const Library& library);
/// As people call a part: `ops` for libcudnn_ops, `cublasLt` for libcublasLt.
std::string part_name(const Library& library, std::string_view part);

}  // namespace gpudeps
