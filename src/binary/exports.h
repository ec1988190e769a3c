#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "binary/imports.h"

namespace gpudeps {

/// The symbols that a file offers, looked up through its own hash table as glibc's loader does.
/// Every call throws FormatError if a table is corrupt.
class Exports {
 public:
  Exports(const Elf& elf, const Dynamic& dynamic);

  const Region& names() const { return names_; }
  /// With those that it imports. Without a table of sections, only the hash table tells.
  uint32_t symbol_count() const { return count_; }
  /// Whether the loader would bind `import` to a symbol of this file.
  bool define(const Import& import) const;
  /// The name that has the longest start in common with `name`. It reads them all.
  std::string nearest(std::string_view name) const;

 private:
  void read_gnu_hash(const Region& table);
  void read_sysv_hash(const Region& table);
  bool passes_filter(uint32_t hash) const;
  /// Whether `fits(index)` holds for one of the symbols whose names may have this hash.
  template <class Fits>
  bool any_candidate(uint32_t hash, const Fits& fits) const;
  Elf64_Sym symbol(uint32_t index) const { return symbols_.read<Elf64_Sym>(index * sizeof(Elf64_Sym)); }
  bool has_version_for(uint32_t index, const Import& import) const;

  Region symbols_;
  Region names_;
  std::optional<Region> versions_;
  std::map<uint16_t, std::string> version_names_;
  uint32_t first_hashed_ = 1;
  uint32_t count_ = 0;

  uint32_t filter_shift_ = 0;
  std::vector<uint64_t> filter_;
  std::vector<uint32_t> buckets_;
  Region chains_;
  /// For a file that has only the older kind of table, whose chains hold no hashes.
  std::unordered_multimap<uint32_t, uint32_t> by_hash_;
};

}  // namespace gpudeps
