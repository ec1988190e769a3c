#include "binary/symbols.h"

#include <algorithm>

#include "disk/byte_search.h"
#include "disk/limits.h"

namespace gpudeps {
namespace {

/// A file does not state how many dynamic symbols it has: the last chain of its hash table ends at the last one.
uint64_t count_by_gnu_hash(const Region& table) {
  struct Header {
    uint32_t buckets, first_hashed, bloom_words, shift;
  };
  const auto header = table.read<Header>(0);
  require_at_most(header.buckets, limits::symbols, "hash buckets");
  const Region rest = table.from(sizeof(Header) + (uint64_t{header.bloom_words} * 8));
  const Region chains = rest.from(uint64_t{header.buckets} * 4);
  std::vector<uint32_t> buckets(header.buckets);
  rest.copy(0, std::as_writable_bytes(std::span(buckets)));

  uint64_t last = buckets.empty() ? 0 : std::ranges::max(buckets);
  if (last < header.first_hashed) return header.first_hashed;
  while ((chains.read<uint32_t>((last - header.first_hashed) * 4) & 1) == 0) {
    require_at_most(++last, limits::symbols, "symbols");
  }
  return last + 1;
}

uint64_t count_dynamic_symbols(const Elf& elf, const Dynamic& dynamic) {
  for (const Elf::Section& section : elf.sections()) {
    if (section.header.sh_type == SHT_DYNSYM) return section.header.sh_size / sizeof(Elf64_Sym);
  }
  if (const uint64_t address = dynamic.tag(DT_HASH)) return elf.at_address(address).read<uint32_t>(4);
  if (const uint64_t address = dynamic.tag(DT_GNU_HASH)) return count_by_gnu_hash(elf.at_address(address));
  return 0;
}

std::string version_of(const Elf& elf, const Dynamic& dynamic, uint64_t symbol_index) {
  if (!dynamic.tags.contains(DT_VERSYM)) return {};
  const auto index =
      static_cast<uint16_t>(elf.at_address(dynamic.tag(DT_VERSYM)).read<uint16_t>(symbol_index * 2) & 0x7fff);
  if (index <= VER_NDX_GLOBAL) return {};
  if (const auto own = dynamic.versions_defined.find(index); own != dynamic.versions_defined.end()) return own->second;
  const auto need = std::ranges::find(dynamic.version_needs, index, &VersionNeed::index);
  return need == dynamic.version_needs.end() ? "" : need->name;
}

/// The sorted offsets at which a wanted name can start. Most files have none, and their symbols are never read.
std::vector<uint64_t> prefix_offsets(const Region& names, std::span<const std::string> prefixes) {
  std::vector<uint64_t> offsets;
  search(names, prefixes, [&](uint64_t offset) {
    offsets.push_back(offset);
    require_at_most(offsets.size(), limits::symbols, "symbols");
    return true;
  });
  std::ranges::sort(offsets);
  return offsets;
}

const Elf::Section* object_symbol_table(const Elf& elf) {
  for (const Elf::Section& section : elf.sections()) {
    if (section.header.sh_type == SHT_SYMTAB && section.header.sh_link < elf.sections().size()) return &section;
  }
  return nullptr;
}

}  // namespace

bool Symbol::satisfies(const Symbol& import) const {
  return defined() && name == import.name && (version.empty() || import.version.empty() || version == import.version);
}

std::vector<Symbol> read_symbols(const Elf& elf, const Dynamic& dynamic, std::span<const std::string> prefixes) {
  const Elf::Section* own_table = elf.header().e_type == ET_REL ? object_symbol_table(elf) : nullptr;
  if (own_table == nullptr && !dynamic.tags.contains(DT_SYMTAB)) return {};
  Names names = own_table != nullptr ? Names(elf.contents(elf.sections()[own_table->header.sh_link]))
                                     : dynamic_names(elf, dynamic);
  const std::vector<uint64_t> wanted = prefix_offsets(names.table(), prefixes);
  if (!prefixes.empty() && wanted.empty()) return {};

  const Region table = own_table != nullptr ? elf.contents(*own_table) : elf.at_address(dynamic.tag(DT_SYMTAB));
  const uint64_t count = own_table != nullptr ? table.size() / sizeof(Elf64_Sym) : count_dynamic_symbols(elf, dynamic);
  require_at_most(count, limits::symbols, "symbols");

  std::vector<Symbol> symbols;
  std::vector<Elf64_Sym> batch;
  for (uint64_t first = 0; first < count; first += batch.size()) {
    batch.resize(std::min<uint64_t>(2048, count - first));
    table.copy(first * sizeof(Elf64_Sym), std::as_writable_bytes(std::span(batch)));
    for (size_t index = 0; index < batch.size(); ++index) {
      const Elf64_Sym& entry = batch[index];
      if (ELF64_ST_BIND(entry.st_info) == STB_LOCAL) continue;
      if (!prefixes.empty() && !std::ranges::binary_search(wanted, entry.st_name)) continue;
      symbols.push_back({names.at(entry.st_name), version_of(elf, dynamic, first + index), entry});
    }
  }
  return symbols;
}

std::string symbol_bytes(const Elf& elf, const Symbol& symbol) {
  const uint64_t size = std::min(symbol.entry.st_size, limits::function_bytes);
  if (elf.header().e_type == ET_REL) {
    if (symbol.entry.st_shndx >= elf.sections().size()) return {};
    return elf.contents(elf.sections()[symbol.entry.st_shndx]).peek(symbol.entry.st_value, size);
  }
  for (const Elf64_Phdr& load : elf.segments()) {
    if (load.p_type == PT_LOAD && symbol.entry.st_value - load.p_vaddr < load.p_filesz) {
      return elf.contents(load).peek(symbol.entry.st_value - load.p_vaddr, size);
    }
  }
  return {};
}

}  // namespace gpudeps
