#include "catalog/evidence.h"

#include <nlohmann/json.hpp>

#include "binary/instructions.h"

namespace gpudeps {
namespace {

/// No real file has more code than this where its version is looked for.
constexpr uint64_t most_code_to_scan = 32 << 20;
constexpr uint64_t longest_stub_function = 64;

Version unpack(uint32_t packed) { return {packed >> 16, (packed >> 8) & 0xff, packed & 0xff}; }

/// CUDA's own code for a release: 12080 is 12.8.
bool is_cuda_code(uint32_t code) { return code >= 7000 && code < 100000 && code % 10 == 0; }
Version decode_cuda(uint32_t code) { return {code / 1000, code % 1000 / 10}; }

template <class Fits>
std::optional<uint32_t> the_only(std::set<uint32_t> values, Fits fits) {
  std::erase_if(values, std::not_fn(fits));
  return values.size() == 1 ? std::optional(*values.begin()) : std::nullopt;
}

}  // namespace

const Symbol* EvidenceReader::exported(std::string_view name) const {
  const auto found =
      std::ranges::find_if(symbols_, [&](const Symbol& symbol) { return symbol.defined() && symbol.name == name; });
  return found == symbols_.end() ? nullptr : &*found;
}

std::optional<Region> EvidenceReader::section(std::string_view name) const {
  if (name.empty()) return std::nullopt;
  const auto found = std::ranges::find(elf_.sections(), name, &Elf::Section::name);
  return found == elf_.sections().end() ? std::nullopt : std::optional(elf_.contents(*found));
}

Region EvidenceReader::code() const {
  const auto text = section(".text");
  return text && text->size() <= most_code_to_scan ? *text : Region();
}

std::optional<std::string> EvidenceReader::failing_call() const {
  for (const std::string_view entry : library_.stub_results) {
    const Strings fields = split(entry, ":");
    const Symbol* call = exported(fields.at(0));
    if (call == nullptr || call->entry.st_size > longest_stub_function) continue;
    const auto is_the_error = [&](uint32_t value) { return value == to_number(fields.at(1)); };
    if (std::ranges::any_of(result_constants(cpu(), symbol_bytes(elf_, *call)), is_the_error)) return call->name;
  }
  return std::nullopt;
}

std::optional<Reading> EvidenceReader::version_symbol() const {
  for (const LibraryFile& file : library_.files) {
    const Symbol* object = file.symbol.empty() ? nullptr : exported(file.symbol);
    if (object == nullptr) continue;
    const Region bytes(symbol_bytes(elf_, *object));
    if (bytes.size() != 4 || bytes.read<uint32_t>(0) >> 16 == 0) continue;
    const Version version = unpack(bytes.read<uint32_t>(0));
    return Reading{version, object->name + " holds " + version.text()};
  }
  return std::nullopt;
}

std::optional<Reading> EvidenceReader::version_constant() const {
  const Symbol* call = exported(library_.version_call);
  if (call == nullptr || call->entry.st_size > library_.version_call_size) return std::nullopt;
  const auto code = the_only(result_constants(cpu(), symbol_bytes(elf_, *call)), [&](uint32_t value) {
    return value >= library_.version_code_range[0] && value <= library_.version_code_range[1] &&
           (!major_ || *major_ == soname_major(library_, decode_version(library_, value)));
  });
  if (!code) return std::nullopt;
  return Reading{decode_version(library_, *code), call->name + " returns " + std::to_string(*code)};
}

std::optional<Reading> EvidenceReader::release_required_of_siblings() const {
  if (!major_) return std::nullopt;
  // A part that imports a sibling's version object compares it with its own release.
  const bool imports_a_version = std::ranges::any_of(symbols_, [&](const Symbol& symbol) {
    return std::ranges::count(library_.files, symbol.name, &LibraryFile::symbol) != 0;
  });
  if (imports_a_version && cpu().machine == EM_X86_64) {
    if (const auto packed = compared_constants(code(), static_cast<uint16_t>(*major_)); packed.size() == 1) {
      const Version version = unpack(*packed.begin());
      return Reading{version, "it requires the release " + version.text() + " of the other parts"};
    }
  }
  // An assertion's text lies in .rodata, and a part without one can have megabytes of tables after that.
  const auto assertion = find_banner(elf_, library_.part_banners, Elf::Extent::ends, 1);
  return assertion ? std::optional(Reading{assertion->version, assertion->evidence()}) : std::nullopt;
}

std::optional<Reading> EvidenceReader::series_of_parts() const {
  if (!major_) return std::nullopt;
  const auto minors = sixth_arguments(cpu(), code().peek(0, most_code_to_scan), *major_);
  if (minors.size() != 1 || *minors.begin() > 99) return std::nullopt;
  const Version series{*major_, *minors.begin()};
  return Reading{series, "it asks for parts of the release " + series.text()};
}

std::optional<Reading> EvidenceReader::platform() const {
  for (const auto way : {&EvidenceReader::platform_call, &EvidenceReader::platform_need,
                         &EvidenceReader::platform_in_code, &EvidenceReader::platform_in_note}) {
    if (auto reading = (this->*way)()) return reading;
  }
  // Parts can be large, and have the platform of the file with the version call.
  return exports_version_call() ? platform_banner() : std::nullopt;
}

std::optional<Reading> EvidenceReader::platform_call() const {
  const Symbol* call = exported(library_.platform_version_call);
  const auto code =
      call == nullptr ? std::nullopt : the_only(result_constants(cpu(), symbol_bytes(elf_, *call)), is_cuda_code);
  if (!code) return std::nullopt;
  return Reading{decode_cuda(*code), call->name + " returns " + std::to_string(*code)};
}

std::optional<Reading> EvidenceReader::platform_need() const {
  Strings names = dynamic_.needed;
  names.push_back(dynamic_.soname);
  for (const std::string_view start : library_.platform_needs) {
    for (const std::string& name : names) {
      const auto number = name.starts_with(start) ? Version::parse(name.substr(start.size())) : std::nullopt;
      if (number) return Reading{number->first(1), name + " is of the platform's major " + number->first(1).text()};
    }
  }
  return std::nullopt;
}

std::optional<Reading> EvidenceReader::platform_banner() const {
  const auto found = find_banner(elf_, library_.platform_banners, Elf::Extent::ends);
  if (!found) return std::nullopt;
  return Reading{found->platform_version.value_or(found->version), found->evidence()};
}

std::optional<Version> cuda_runtime_in_code(const Elf& elf) {
  const auto text = std::ranges::find(elf.sections(), ".text", &Elf::Section::name);
  if (text == elf.sections().end() || elf.header().e_machine != EM_X86_64) return std::nullopt;
  // The linker puts an archive's code after the file's own.
  constexpr uint64_t tail_bytes = 4 << 20;
  const Region code = elf.contents(*text);
  const std::string tail = code.peek(code.size() - std::min(code.size(), tail_bytes), tail_bytes);
  // The range is narrow, since any code holds some such stores by chance.
  const auto stored = the_only(stored_constants(tail, 11000, 19990), is_cuda_code);
  return stored ? std::optional(decode_cuda(*stored)) : std::nullopt;
}

std::optional<Reading> EvidenceReader::platform_in_code() const {
  const auto cuda = library_.platform_in_code ? cuda_runtime_in_code(elf_) : std::nullopt;
  return cuda ? std::optional(Reading{*cuda, "its code stores the CUDA version " + cuda->text()}) : std::nullopt;
}

/// The note holds a line of JSON, such as {"format":1,"CUDA version":"13.2","driver":[535,570,580]}.
Strings EvidenceReader::compatibility_field(const char* key) const {
  const std::string note = section(library_.compatibility_note).value_or(Region()).peek(0, 4096);
  // The note's own header comes first, and NULs pad its end.
  const std::string line = note.substr(std::min(note.rfind('{', note.find("\"" + std::string(key))), note.size()));
  const auto json = nlohmann::json::parse(line.substr(0, line.find('\0')), nullptr, false);
  Strings values;
  if (!json.contains(key)) return values;
  for (const nlohmann::json& item : json[key])
    values.push_back(item.is_string() ? item.get<std::string>() : item.dump());
  return values;
}

std::optional<Reading> EvidenceReader::platform_in_note() const {
  const auto version = Version::parse(join(compatibility_field("CUDA version"), ""));
  if (!version) return std::nullopt;
  return Reading{*version,
                 "its section " + std::string(library_.compatibility_note) + " names CUDA " + version->text()};
}

std::vector<unsigned> EvidenceReader::kernel_branches() const {
  std::vector<unsigned> branches;
  for (const std::string& number : compatibility_field("driver")) {
    if (const auto branch = to_number(number)) branches.push_back(static_cast<unsigned>(*branch));
  }
  return branches;
}

}  // namespace gpudeps
