#include "binary/exports.h"

#include <algorithm>
#include <bit>

#include "util/limits.h"

namespace gpudeps {
namespace {

bool is_offered(const Elf64_Sym& symbol) {
  const auto type = ELF64_ST_TYPE(symbol.st_info);
  const auto visibility = ELF64_ST_VISIBILITY(symbol.st_other);
  const bool has_address = symbol.st_value != 0 || symbol.st_shndx == SHN_ABS || type == STT_TLS;
  return symbol.st_shndx != SHN_UNDEF && has_address && type != STT_SECTION && type != STT_FILE &&
         ELF64_ST_BIND(symbol.st_info) != STB_LOCAL && visibility != STV_HIDDEN && visibility != STV_INTERNAL;
}

void require_sound_hash(bool is_sound) {
  if (!is_sound) throw FormatError("corrupt: its hash table does not fit its symbols");
}

}  // namespace

template <class Fits>
bool Exports::any_candidate(uint32_t hash, const Fits& fits) const {
  if (filter_.empty()) {
    const auto [first, end] = by_hash_.equal_range(hash);
    return std::any_of(first, end, [&](const auto& entry) { return fits(entry.second); });
  }
  if (!passes_filter(hash)) return false;
  const uint32_t start = buckets_[hash % buckets_.size()];
  for (uint32_t index = start; index != 0; ++index) {
    require_at_most(index - start, limits::hash_chain, "symbols in one chain of its hash table");
    const auto link = chains_.read<uint32_t>((index - first_hashed_) * sizeof(uint32_t));
    if ((link | 1) == (hash | 1) && fits(index)) return true;
    if ((link & 1) != 0) break;
  }
  return false;
}

Exports::Exports(const Elf& elf, const Dynamic& dynamic) : version_names_(dynamic.versions_defined) {
  if (!dynamic.tags.contains(DT_SYMTAB)) return;
  symbols_ = elf.at_address(dynamic.tag(DT_SYMTAB));
  names_ = dynamic_names(elf, dynamic).table();
  if (const uint64_t address = dynamic.tag(DT_VERSYM)) versions_ = elf.at_address(address);
  // A program's copy of a library's variable keeps the version that the program needs.
  for (const VersionNeed& need : dynamic.version_needs) version_names_.emplace(need.index, need.name);
  if (dynamic.tags.contains(DT_GNU_HASH)) {
    read_gnu_hash(elf.at_address(dynamic.tag(DT_GNU_HASH)));
  } else if (dynamic.tags.contains(DT_HASH)) {
    read_sysv_hash(elf.at_address(dynamic.tag(DT_HASH)));
  }
}

void Exports::read_gnu_hash(const Region& table) {
  struct Header {
    uint32_t buckets, first_hashed, filter_words, filter_shift;
  };
  const auto header = table.read<Header>(0);
  require_sound_hash(header.buckets != 0 && std::has_single_bit(header.filter_words) && header.filter_shift < 32);
  require_at_most(std::max(header.buckets, header.filter_words), limits::symbols, "hash buckets");
  const Region rest = table.from(sizeof(Header) + (header.filter_words * sizeof(uint64_t)));
  filter_ = table.read_table<uint64_t>(sizeof(Header), header.filter_words);
  filter_shift_ = header.filter_shift;
  buckets_ = rest.read_table<uint32_t>(0, header.buckets);
  chains_ = rest.from(header.buckets * sizeof(uint32_t));
  count_ = first_hashed_ = header.first_hashed;
  require_sound_hash(
      std::ranges::all_of(buckets_, [&](uint32_t start) { return start == 0 || start >= first_hashed_; }));

  uint32_t last = std::ranges::max(buckets_);
  if (last == 0) return;
  while ((chains_.read<uint32_t>((last - first_hashed_) * sizeof(uint32_t)) & 1) == 0) {
    require_at_most(++last, limits::symbols, "symbols");
  }
  count_ = last + 1;
  // Tables that were overwritten are often still well formed, and would only make symbols seem to be missing.
  for (const uint32_t index : {first_hashed_, first_hashed_ + ((last - first_hashed_) / 2), last}) {
    const uint32_t hash = gnu_hash(names_.c_string(symbol(index).st_name));
    require_sound_hash(any_candidate(hash, [&](uint32_t other) { return other == index; }));
  }
}

void Exports::read_sysv_hash(const Region& table) {
  const auto buckets = table.read<uint32_t>(0);
  count_ = table.read<uint32_t>(sizeof(uint32_t));
  require_sound_hash(buckets != 0);
  require_at_most(std::max(buckets, count_), limits::symbols, "symbols");
  const auto links = table.read_table<uint32_t>(2 * sizeof(uint32_t), uint64_t{buckets} + count_);
  Names names(names_, limits::symbol_name_bytes);
  uint32_t steps = 0;
  for (uint32_t bucket = 0; bucket < buckets; ++bucket) {
    for (uint32_t index = links[bucket]; index != 0; index = links[buckets + index]) {
      require_sound_hash(index < count_ && ++steps < count_);
      const Elf64_Sym entry = symbol(index);
      if (is_offered(entry)) by_hash_.emplace(gnu_hash(names.at(entry.st_name)), index);
    }
  }
}

bool Exports::passes_filter(uint32_t hash) const {
  const uint64_t word = filter_[(hash / 64) & (filter_.size() - 1)];
  return ((word >> (hash % 64)) & (word >> ((hash >> filter_shift_) % 64)) & 1) != 0;
}

bool Exports::has_version_for(uint32_t index, const Import& import) const {
  if (!versions_) return true;
  const SymbolVersion version(*versions_, index);
  const auto name = version_names_.find(version.index);
  if (version.index <= VER_NDX_GLOBAL) return import.version.empty() || !version.hidden;
  if (name == version_names_.end()) throw FormatError("corrupt: a symbol has a version that its tables lack");
  // An import without a version is older than all of them, so it takes the first one even where that is hidden.
  return import.version.empty() ? !version.hidden || version.index == VER_NDX_GLOBAL + 1
                                : name->second == import.version;
}

bool Exports::define(const Import& import) const {
  const std::string_view name(import.name.c_str(), import.name.size() + 1);
  return any_candidate(import.hash, [&](uint32_t index) {
    const Elf64_Sym entry = symbol(index);
    return is_offered(entry) && names_.peek(entry.st_name, name.size()) == name && has_version_for(index, import);
  });
}

std::string Exports::nearest(std::string_view name) const {
  std::optional<uint32_t> best;
  ptrdiff_t longest = 0;
  for (uint32_t index = first_hashed_; index < count_; ++index) {
    const Elf64_Sym entry = symbol(index);
    if (!is_offered(entry)) continue;
    const std::string start = names_.peek(entry.st_name, name.size());
    if (const ptrdiff_t shared = std::ranges::mismatch(name, start).in1 - name.begin(); shared > longest) {
      longest = shared;
      best = entry.st_name;
    }
  }
  return best ? names_.c_string(*best) : "";
}

}  // namespace gpudeps
