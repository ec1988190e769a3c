#include "binary/dynamic.h"

#include <algorithm>
#include <bit>

#include "util/limits.h"

namespace gpudeps {
namespace {

std::vector<Elf64_Dyn> read_entries(const Elf& elf) {
  const Elf64_Phdr* segment = elf.segment(PT_DYNAMIC);
  if (segment == nullptr || segment->p_filesz == 0) return {};
  const Region table = elf.contents(*segment);
  std::vector<Elf64_Dyn> entries(std::min(table.size() / sizeof(Elf64_Dyn), limits::dynamic_entries + 1));
  table.copy(0, std::as_writable_bytes(std::span(entries)));
  entries.erase(std::ranges::find(entries, DT_NULL, &Elf64_Dyn::d_tag), entries.end());
  require_at_most(entries.size(), limits::dynamic_entries, "dynamic entries");
  return entries;
}

void read_version_needs(Region record, Names& names, Dynamic& dynamic) {
  while (true) {
    const auto need = record.read<Elf64_Verneed>(0);
    if (need.vn_version != VER_NEED_CURRENT)
      throw FormatError("corrupt: its table of needed versions is of no known kind");
    const std::string file = names.at(need.vn_file);
    for (Region item = record.from(need.vn_aux);;) {
      const auto version = item.read<Elf64_Vernaux>(0);
      dynamic.version_needs.push_back(
          {file, names.at(version.vna_name), version.vna_other, (version.vna_flags & VER_FLG_WEAK) != 0});
      require_at_most(dynamic.version_needs.size(), limits::symbol_versions, "symbol versions");
      if (version.vna_next == 0) break;
      item = item.from(version.vna_next);
    }
    if (need.vn_next == 0) return;
    record = record.from(need.vn_next);
  }
}

void read_version_definitions(Region record, Names& names, Dynamic& dynamic) {
  for (uint64_t count = 1;; ++count) {
    require_at_most(count, limits::symbol_versions, "symbol versions");
    const auto definition = record.read<Elf64_Verdef>(0);
    if (definition.vd_version != VER_DEF_CURRENT)
      throw FormatError("corrupt: its table of versions is of no known kind");
    dynamic.versions_defined[definition.vd_ndx] = names.at(record.read<Elf64_Verdaux>(definition.vd_aux).vda_name);
    if (definition.vd_next == 0) return;
    record = record.from(definition.vd_next);
  }
}

bool wants_executable_stack(const Elf& elf) {
  const Elf64_Phdr* stack = elf.segment(PT_GNU_STACK);
  // Without the header glibc assumes the worst on x86-64 alone.
  return stack != nullptr ? (stack->p_flags & PF_X) != 0 : elf.header().e_machine == EM_X86_64;
}

int needed_x86_level(const Elf& elf) {
  struct Property {
    uint32_t type, size, value;
  };
  constexpr uint32_t isa_needed = 0xc0008002;
  constexpr uint64_t most_bytes = 1024;
  const Elf64_Phdr* segment = elf.segment(PT_GNU_PROPERTY);
  if (elf.header().e_machine != EM_X86_64 || segment == nullptr || segment->p_filesz > most_bytes) return 0;
  // A tool that rewrites files may leave this header stale, which is no damage.
  if (segment->p_offset > elf.size_for_loading() - std::min(segment->p_filesz, elf.size_for_loading())) return 0;
  const Region note = elf.contents(*segment);
  if (note.peek(sizeof(Elf64_Nhdr), 3) != "GNU" || note.read<Elf64_Nhdr>(0).n_type != NT_GNU_PROPERTY_TYPE_0) return 0;
  for (uint64_t at = sizeof(Elf64_Nhdr) + 4; note.holds(at, sizeof(Property));) {
    const auto property = note.read<Property>(at);
    if (property.type == isa_needed) return static_cast<int>(std::bit_width(property.value));
    at += (uint64_t{property.size} + 15) / 8 * 8;
  }
  return 0;
}

}  // namespace

std::string Names::at(uint64_t offset) {
  std::string name = table_.c_string(offset, limit_);
  bytes_read_ += name.size();
  require_at_most(bytes_read_, limit_, "bytes of names");
  return name;
}

Names dynamic_names(const Elf& elf, const Dynamic& dynamic) {
  if (!dynamic.tags.contains(DT_STRTAB)) return Names({});
  const Region rest = elf.at_address(dynamic.tag(DT_STRTAB));
  return Names(rest.slice(0, std::min(rest.size(), dynamic.tag(DT_STRSZ))));
}

uint64_t Dynamic::tag(int64_t name) const {
  const auto found = tags.find(name);
  return found == tags.end() ? 0 : found->second;
}

bool Dynamic::defines_version(std::string_view name) const {
  return std::ranges::any_of(versions_defined, [&](const auto& version) { return version.second == name; });
}

Dynamic read_dynamic(const Elf& elf) {
  Dynamic dynamic;
  const std::vector<Elf64_Dyn> entries = read_entries(elf);
  for (const Elf64_Dyn& entry : entries) dynamic.tags[entry.d_tag] = entry.d_un.d_val;

  Names names = dynamic_names(elf, dynamic);
  for (const Elf64_Dyn& entry : entries) {
    if (entry.d_tag == DT_NEEDED) dynamic.needed.push_back(names.at(entry.d_un.d_val));
    if (entry.d_tag == DT_SONAME) dynamic.soname = names.at(entry.d_un.d_val);
    if (entry.d_tag == DT_RPATH) dynamic.rpath = names.at(entry.d_un.d_val);
    if (entry.d_tag == DT_RUNPATH) dynamic.runpath = names.at(entry.d_un.d_val);
  }
  if (const uint64_t address = dynamic.tag(DT_VERNEED)) read_version_needs(elf.at_address(address), names, dynamic);
  if (const uint64_t address = dynamic.tag(DT_VERDEF)) {
    read_version_definitions(elf.at_address(address), names, dynamic);
  }
  if (const Elf64_Phdr* interpreter = elf.segment(PT_INTERP); interpreter != nullptr && interpreter->p_filesz != 0) {
    dynamic.interpreter = elf.contents(*interpreter).c_string(0);
  }
  dynamic.is_executable = elf.header().e_type == ET_EXEC || (dynamic.tag(DT_FLAGS_1) & DF_1_PIE) != 0;
  dynamic.wants_executable_stack = wants_executable_stack(elf);
  dynamic.x86_level = needed_x86_level(elf);
  return dynamic;
}

}  // namespace gpudeps
