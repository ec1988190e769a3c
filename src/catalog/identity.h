#pragma once

#include <optional>
#include <string>

#include "binary/symbols.h"
#include "catalog/catalog.h"

namespace gpudeps {

/// What a file's own bytes say that it is.
struct Identity {
  /// Null for any other library.
  const Library* library = nullptr;
  /// Empty for the main library.
  std::string part;
  /// A main library that only passes calls on to parts.
  bool is_front = false;
  std::optional<Version> version;
  /// The CUDA or ROCm that it was built with.
  std::optional<Version> platform_version;
  /// The major and minor in the names under which a front looks for its parts.
  std::optional<Version> front_series;
  Strings evidence;
};

/// `symbols` are the file's symbols with the catalog's prefixes.
Identity identify(const Elf& elf, const Dynamic& dynamic, const std::vector<Symbol>& symbols);

}  // namespace gpudeps
