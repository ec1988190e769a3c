#pragma once

#include "resolve/resolution.h"

/// An ELF file does not say which library an unversioned symbol is to come from, so this is inferred.
namespace gpudeps {

/// The library that should have defined a missing symbol.
struct Provider {
  size_t object = 0;
  /// Its definition of the same function for the other ABI of libstdc++'s strings; empty if there is none.
  std::string other_abi;
  /// The import that shows it.
  const Import* import = nullptr;
};

/// Nothing if no library that `importer` links is likely to be meant. The file then counts on whatever opens it.
std::optional<Provider> blame_for(const Process& process, size_t importer, std::span<const Import* const> imports);

/// The main file in the scope of `importer` whose public functions are spelled like `symbol`, by the catalog.
std::optional<size_t> provider_by_prefix(const Process& process, size_t importer, std::string_view symbol);

/// A C++ name as people write it, and any other name as it stands.
std::string demangled(const std::string& symbol);

}  // namespace gpudeps
