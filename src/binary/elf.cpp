#include "binary/elf.h"

#include <algorithm>
#include <limits>

#include "util/limits.h"

namespace gpudeps {
namespace {

uint64_t end_of(uint64_t offset, uint64_t size) {
  return offset + std::min(size, std::numeric_limits<uint64_t>::max() - offset);
}

}  // namespace

std::string Cpu::name() const {
  switch (machine) {
    case EM_X86_64:
      return is_64_bit_little_endian ? "x86-64" : "32-bit x86-64";
    case EM_AARCH64:
      return is_64_bit_little_endian ? "aarch64" : "32-bit or big-endian aarch64";
    case EM_PPC64:
      return is_64_bit_little_endian ? "ppc64le" : "ppc64";
    case EM_386:
      return "i386";
    case EM_ARM:
      return "32-bit Arm";
    default:
      return "ELF machine " + std::to_string(machine);
  }
}

Cpu elf_cpu(const Region& file) {
  if (file.size() == 0) throw FormatError("truncated: the file is empty");
  if (!std::string_view(ELFMAG).starts_with(file.peek(0, SELFMAG))) throw FormatError("not an ELF file");
  if (file.size() < sizeof(Elf64_Ehdr)) throw FormatError("truncated within its ELF header");
  const auto header = file.read<Elf64_Ehdr>(0);
  const bool little_endian = header.e_ident[EI_DATA] != ELFDATA2MSB;
  return {little_endian ? header.e_machine : __builtin_bswap16(header.e_machine),
          little_endian && header.e_ident[EI_CLASS] == ELFCLASS64};
}

Elf::Elf(Region file) : file_(std::move(file)) {
  if (const Cpu cpu = elf_cpu(file_); !cpu.is_64_bit_little_endian) {
    throw FormatError("built for " + cpu.name() + "; only 64-bit little-endian files can be read");
  }
  header_ = file_.read<Elf64_Ehdr>(0);
  if (header_.e_phnum == 0) return;
  if (header_.e_phentsize != sizeof(Elf64_Phdr)) throw FormatError("corrupt: its program headers have the wrong size");
  segments_ = file_.read_table<Elf64_Phdr>(header_.e_phoff, header_.e_phnum);
}

const Elf64_Phdr* Elf::segment(uint32_t type) const {
  const auto found = std::ranges::find(segments_, type, &Elf64_Phdr::p_type);
  return found == segments_.end() ? nullptr : &*found;
}

Region Elf::contents(const Elf64_Phdr& segment) const { return file_.slice(segment.p_offset, segment.p_filesz); }

Region Elf::contents(const Section& section) const {
  if (section.header.sh_type == SHT_NOBITS) return {};
  return file_.slice(section.header.sh_offset, section.header.sh_size);
}

uint64_t Elf::section_count() const {
  if (header_.e_shoff == 0) return 0;
  if (header_.e_shnum != 0) return header_.e_shnum;
  // A count that does not fit the header stands in the first section.
  return file_.holds(header_.e_shoff, sizeof(Elf64_Shdr)) ? file_.read<Elf64_Shdr>(header_.e_shoff).sh_size : 1;
}

const std::vector<Elf::Section>& Elf::sections() const {
  if (sections_) return *sections_;
  const uint64_t count = section_count();
  require_at_most(count, limits::sections, "sections");
  std::vector<Section> sections;
  if (count != 0 && file_.holds(header_.e_shoff, count * sizeof(Elf64_Shdr))) {
    const auto headers = file_.read_table<Elf64_Shdr>(header_.e_shoff, count);
    const uint64_t index = header_.e_shstrndx == SHN_XINDEX ? headers[0].sh_link : header_.e_shstrndx;
    if (index >= count) throw FormatError("corrupt: its section names lie outside its section table");
    const Region names = contents({"", headers[index]});
    for (const Elf64_Shdr& header : headers) {
      const std::string text = names.peek(header.sh_name, 32);
      sections.push_back({text.substr(0, text.find('\0')), header});
    }
  }
  return sections_.emplace(std::move(sections));
}

Region Elf::at_address(uint64_t address) const {
  for (const Elf64_Phdr& load : segments_) {
    if (load.p_type == PT_LOAD && address >= load.p_vaddr && address - load.p_vaddr < load.p_filesz) {
      return contents(load).from(address - load.p_vaddr);
    }
  }
  throw FormatError("corrupt: an address lies outside its loaded segments");
}

std::vector<Region> Elf::constant_data(Extent extent) const {
  std::vector<Region> regions;
  for (const Section& section : sections()) {
    if (section.name.starts_with(".rodata")) regions.push_back(contents(section));
  }
  constexpr uint64_t end_bytes = 3 << 20;
  // Initialised arrays come second: a compiler puts most strings in .rodata. Megabytes of them are tables.
  for (const Section& section : sections()) {
    if (section.name == ".data" && (extent == Extent::whole || section.header.sh_size <= end_bytes))
      regions.push_back(contents(section));
  }
  if (sections().empty()) {
    for (const Elf64_Phdr& load : segments_) {
      if (load.p_type == PT_LOAD) regions.push_back(contents(load));
    }
  }
  uint64_t total = 0;
  for (const Region& region : regions) total += region.size();
  if (total > file_.size()) throw FormatError("corrupt: its data sections overlap");
  for (size_t index = 0; extent == Extent::ends && index < regions.size(); ++index) {
    const Region whole = regions[index];
    if (whole.size() <= 2 * end_bytes) continue;
    regions[index] = whole.slice(0, end_bytes);
    regions.insert(regions.begin() + static_cast<ptrdiff_t>(index) + 1, whole.from(whole.size() - end_bytes));
  }
  return regions;
}

uint64_t Elf::size_for_loading() const {
  uint64_t size = 0;
  for (const Elf64_Phdr& load : segments_) {
    if (load.p_type == PT_LOAD && load.p_filesz != 0) size = std::max(size, end_of(load.p_offset, load.p_filesz));
  }
  return size;
}

uint64_t Elf::size_when_whole() const {
  const uint64_t table = std::min(section_count(), limits::sections) * sizeof(Elf64_Shdr);
  return std::max(size_for_loading(), end_of(header_.e_shoff, table));
}

}  // namespace gpudeps
