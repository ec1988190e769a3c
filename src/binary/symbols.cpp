#include "binary/symbols.h"

#include <algorithm>
#include <map>

#include "binary/exports.h"
#include "util/limits.h"

namespace gpudeps {
namespace {

uint64_t count_dynamic_symbols(const Elf& elf, const Dynamic& dynamic) {
  for (const Elf::Section& section : elf.sections()) {
    if (section.header.sh_type == SHT_DYNSYM) return section.header.sh_size / sizeof(Elf64_Sym);
  }
  return Exports(elf, dynamic).symbol_count();
}

struct NameStart {
  uint32_t offset;
  uint32_t symbol;
};

constexpr uint32_t name_window = 1 << 14;

/// Where the names of the symbols that are not local start, for each window of the string table.
std::map<uint32_t, std::vector<NameStart>> name_starts(const Region& table, uint32_t count) {
  std::map<uint32_t, std::vector<NameStart>> by_window;
  std::vector<Elf64_Sym> batch;
  for (uint32_t first = 0; first < count; first += static_cast<uint32_t>(batch.size())) {
    batch.resize(std::min<uint32_t>(2048, count - first));
    table.copy(first * sizeof(Elf64_Sym), std::as_writable_bytes(std::span(batch)));
    for (uint32_t index = 0; index < batch.size(); ++index) {
      const Elf64_Sym& entry = batch[index];
      if (ELF64_ST_BIND(entry.st_info) == STB_LOCAL) continue;
      by_window[entry.st_name / name_window].push_back({entry.st_name % name_window, first + index});
    }
  }
  return by_window;
}

/// A C++ library has megabytes of names in no order, so they are read window by window, and only their starts.
std::vector<uint32_t> wanted_symbols(const Region& table, uint32_t count, const Region& names,
                                     std::span<const std::string> prefixes) {
  const size_t overlap = std::ranges::max(prefixes, {}, &std::string::size).size();
  std::vector<uint32_t> wanted;
  for (const auto& [window, starts] : name_starts(table, count)) {
    const std::string text = names.peek(uint64_t{window} * name_window, name_window + overlap);
    for (const NameStart& start : starts) {
      const std::string_view name = std::string_view(text).substr(std::min<size_t>(start.offset, text.size()));
      const auto is_its_start = [&](const std::string& prefix) {
        return name.starts_with(prefix[0]) && name.starts_with(prefix);
      };
      if (std::ranges::any_of(prefixes, is_its_start)) wanted.push_back(start.symbol);
    }
  }
  std::ranges::sort(wanted);
  return wanted;
}

const Elf::Section* object_symbol_table(const Elf& elf) {
  for (const Elf::Section& section : elf.sections()) {
    if (section.header.sh_type == SHT_SYMTAB && section.header.sh_link < elf.sections().size()) return &section;
  }
  return nullptr;
}

}  // namespace

std::vector<Symbol> read_symbols(const Elf& elf, const Dynamic& dynamic, std::span<const std::string> prefixes) {
  const Elf::Section* own_table = elf.header().e_type == ET_REL ? object_symbol_table(elf) : nullptr;
  if (own_table == nullptr && !dynamic.tags.contains(DT_SYMTAB)) return {};
  Names names = own_table != nullptr ? Names(elf.contents(elf.sections()[own_table->header.sh_link]))
                                     : dynamic_names(elf, dynamic);
  const Region table = own_table != nullptr ? elf.contents(*own_table) : elf.at_address(dynamic.tag(DT_SYMTAB));
  const uint64_t count = own_table != nullptr ? table.size() / sizeof(Elf64_Sym) : count_dynamic_symbols(elf, dynamic);
  require_at_most(count, limits::symbols, "symbols");

  std::vector<Symbol> symbols;
  for (const uint32_t index : wanted_symbols(table, static_cast<uint32_t>(count), names.table(), prefixes)) {
    const auto entry = table.read<Elf64_Sym>(index * sizeof(Elf64_Sym));
    symbols.push_back({names.at(entry.st_name), entry});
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
