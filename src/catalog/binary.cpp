#include "catalog/binary.h"

#include "binary/archive.h"
#include "catalog/evidence.h"
#include "fs/paths.h"

namespace gpudeps {
namespace {

/// An archive's evidence is spread over its members.
void merge(Identity& whole, const Identity& member, const std::string& member_name) {
  if (member.library == nullptr || (whole.library != nullptr && whole.library != member.library)) return;
  whole.library = member.library;
  if (!whole.version) whole.version = member.version;
  if (!whole.platform_version) whole.platform_version = member.platform_version;
  for (const std::string& evidence : member.evidence) whole.evidence.push_back(join({member_name, evidence}, ": "));
}

}  // namespace

void Binary::each_elf(const std::function<void(const Elf&, const std::string&)>& visit) {
  if (state() != State::loadable && !problem().empty()) return;
  try {
    if (!is_archive()) {
      visit(Elf(open()), "");
      return;
    }
    for (const ArchiveMember& member : read_archive(open())) visit(Elf(member.contents), member.name);
  } catch (const std::runtime_error& error) {
    note_problem(error.what());
  }
}

const std::vector<Symbol>& Binary::symbols() {
  if (symbols_) return *symbols_;
  auto& symbols = symbols_.emplace();
  each_elf([&](const Elf& elf, const std::string&) { symbols = read_symbols(elf, dynamic(), symbol_prefixes()); });
  std::ranges::stable_sort(symbols, {}, &Symbol::name);
  return symbols;
}

const Identity& Binary::identity() {
  if (identity_) return *identity_;
  Identity& identity = identity_.emplace();
  each_elf([&](const Elf& elf, const std::string& member) {
    if (is_archive()) {
      merge(identity, identify(elf, {}, read_symbols(elf, {}, symbol_prefixes())), member);
    } else {
      identity = identify(elf, dynamic(), symbols());
    }
  });
  return identity;
}

const Mentions& Binary::mentions() {
  if (mentions_) return *mentions_;
  Mentions& mentions = mentions_.emplace();
  const auto extent = parse_library_name(dynamic().soname) ? Elf::Extent::ends : Elf::Extent::whole;
  each_elf([&](const Elf& elf, const std::string&) { mentions = read_mentions(elf, extent); });
  return mentions;
}

const DeviceCode& Binary::device_code() {
  if (!device_code_) device_code_ = device_code_until({});
  return *device_code_;
}

DeviceCode Binary::device_code_until(const std::function<bool(const CudaCode&)>& is_enough) {
  DeviceCode code;
  const std::string folder = parent_of(real_path(path()));
  each_elf([&](const Elf& elf, const std::string&) { read_device_code(elf, folder, code, is_enough); });
  return code;
}

const DeviceSections& Binary::device_sections() {
  if (device_sections_) return *device_sections_;
  DeviceSections& all = device_sections_.emplace();
  each_elf([&](const Elf& elf, const std::string&) {
    const DeviceSections own = read_device_sections(elf);
    all = {all.has_cuda || own.has_cuda, all.has_hip || own.has_hip, all.registers_code || own.registers_code};
  });
  return all;
}

std::optional<Version> Binary::static_runtime() {
  if (is_archive() || !device_sections().registers_code) return std::nullopt;
  if (std::ranges::count(required_symbols(), "__cudaRegisterFatBinary", &Import::name) != 0) return std::nullopt;
  std::optional<Version> release;
  each_elf([&](const Elf& elf, const std::string&) { release = cuda_runtime_in_code(elf); });
  return release;
}

}  // namespace gpudeps
