#include "binary/elf_file.h"

#include "binary/archive.h"
#include "fs/paths.h"

namespace gpudeps {

ElfFile::ElfFile(std::string path, std::function<Region()> open) : path_(std::move(path)), open_(std::move(open)) {
  try {
    read_headers(open_());
  } catch (const InputError& error) {
    problem_ = std::string(error.what()).substr(path_.size() + 2);
    if (is_file(path_) || !file_id(path_)) state_ = State::unreadable;
  } catch (const FormatError& error) {
    problem_ = error.what();
  }
  is_damaged_ = !problem_.empty() && state_ != State::unreadable && state_ != State::other_class;
}

void ElfFile::read_headers(const Region& file) {
  is_archive_ = gpudeps::is_archive(file);
  if (is_archive_) {
    const auto members = read_archive(file);
    if (!members.empty()) cpu_ = elf_cpu(members.front().contents);
    return;
  }
  cpu_ = elf_cpu(file);
  if (!cpu_->is_64_bit_little_endian) state_ = State::other_class;
  const Elf elf(file);
  const Elf64_Ehdr& header = elf.header();
  if (const uint64_t whole = elf.size_when_whole(); file.size() < whole) {
    problem_ = "truncated: it has " + std::to_string(file.size()) + " of " + std::to_string(whole) + " bytes";
  }
  if (file.size() < elf.size_for_loading()) {
    state_ = State::cut;
    return;
  }
  if (const auto abi = header.e_ident[EI_OSABI]; abi != ELFOSABI_SYSV && abi != ELFOSABI_GNU) {
    throw FormatError("built for another operating system");
  }
  dynamic_ = read_dynamic(elf);
  if (const Elf64_Phdr* table = elf.segment(PT_DYNAMIC);
      table != nullptr && table->p_filesz != 0 && dynamic_.tags.empty()) {
    state_ = State::cut;
    throw FormatError("truncated or corrupt: its dynamic section is blank, as in a download that did not finish");
  }
  const auto is_misaligned = [](const Elf64_Phdr& load) {
    return load.p_type == PT_LOAD && (load.p_vaddr - load.p_offset) % 4096 != 0;
  };
  if (!dynamic_.is_executable && std::ranges::any_of(elf.segments(), is_misaligned))
    throw FormatError("corrupt: a segment is not aligned to a page, as when strip has run after patchelf");
  if (header.e_type == ET_DYN || header.e_type == ET_EXEC) state_ = State::loadable;
}

void ElfFile::note_problem(const std::string& text) {
  if (problem_.empty()) problem_ = text;
}

template <class Read>
auto ElfFile::from_tables(const Read& read) {
  try {
    if (state_ == State::loadable && !tables_are_corrupt_) return read();
  } catch (const std::runtime_error& error) {
    tables_are_corrupt_ = true;
    is_damaged_ = true;
    note_problem(error.what());
  }
  return decltype(read()){};
}

const Exports& ElfFile::export_table() {
  if (!exports_) exports_.emplace(Elf(Region::on_demand(open_)), dynamic_);
  return *exports_;
}

const std::vector<Import>& ElfFile::required_symbols() {
  if (required_symbols_) return *required_symbols_;
  return required_symbols_.emplace(
      from_tables([&] { return read_imports(Elf(open_()), dynamic_, export_table().names()); }));
}

bool ElfFile::exports(const Import& import) {
  return from_tables([&] { return export_table().define(import); });
}

const std::string& ElfFile::nearest_export(const std::string& name) {
  const auto [slot, is_new] = nearest_exports_.try_emplace(name);
  if (is_new) slot->second = from_tables([&] { return export_table().nearest(name); });
  return slot->second;
}

}  // namespace gpudeps
