#pragma once

#include <span>
#include <string>
#include <vector>

#include "binary/dynamic.h"

namespace gpudeps {

struct Symbol {
  std::string name;
  Elf64_Sym entry{};

  bool defined() const { return entry.st_shndx != SHN_UNDEF; }
};

/// The imports and exports whose names start with one of `prefixes`. For an object file, they are its global symbols.
std::vector<Symbol> read_symbols(const Elf& elf, const Dynamic& dynamic, std::span<const std::string> prefixes);

/// The code or data of a defined symbol, cut to the limit for a function.
std::string symbol_bytes(const Elf& elf, const Symbol& symbol);

}  // namespace gpudeps
