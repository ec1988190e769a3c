#include "catalog/identity.h"

#include "binary/instructions.h"
#include "catalog/banner.h"

namespace gpudeps {
namespace {

/// No real front or part has more code than this where its version is looked for.
constexpr uint64_t most_code_to_scan = 32 << 20;

Version unpack(uint32_t packed) { return {packed >> 16, (packed >> 8) & 0xff, packed & 0xff}; }

/// Gathers the evidence on one file, taking it for one library.
class Examination {
 public:
  Examination(const Elf& elf, const Dynamic& dynamic, const std::vector<Symbol>& symbols, const Library& library)
      : elf_(elf), symbols_(symbols), library_(library), soname_(parse_library_name(dynamic.soname)) {
    if (soname_ && soname_->library != &library) soname_.reset();
    if (!dynamic.soname.empty()) found_.evidence.push_back("its SONAME is " + dynamic.soname);
  }

  Identity run() {
    const Symbol* call = exported(library_.version_call);
    found_.part = soname_ ? soname_->part : "";
    read_version_object();
    if (call == nullptr && found_.part.empty() && !found_.version) return {};
    found_.library = &library_;
    if (call == nullptr) {
      read_part();
      return found_;
    }

    found_.evidence.push_back("it exports " + call->name);
    if (!found_.version) has_banner_ = read_banner(library_.banners);
    read_version_call(*call);
    found_.is_front = has_parts(library_) && found_.part.empty() && !found_.version;
    if (found_.is_front) {
      read_front_series();
    } else {
      read_platform_version();
    }
    return found_;
  }

  /// NCCL and RCCL export the same call, so the rest decides: a banner most, then the SONAME, then the device code.
  int likeness() const {
    const bool has_hip_code = std::ranges::count(elf_.sections(), ".hip_fatbin", &Elf::Section::name) != 0;
    return (has_banner_ ? 4 : 0) + (soname_ ? 2 : 0) + (has_hip_code != is_for_cuda(library_) ? 1 : 0);
  }

 private:
  Cpu cpu() const { return {elf_.header().e_machine}; }

  const Symbol* exported(std::string_view name) const {
    const auto found =
        std::ranges::find_if(symbols_, [&](const Symbol& symbol) { return symbol.defined() && symbol.name == name; });
    return found == symbols_.end() ? nullptr : &*found;
  }

  void read_version_object() {
    for (const std::string_view name : library_.version_objects) {
      const Symbol* object = exported(name);
      const Region bytes(object != nullptr ? symbol_bytes(elf_, *object) : "");
      if (bytes.size() != 4 || bytes.read<uint32_t>(0) >> 16 == 0) continue;
      found_.version = unpack(bytes.read<uint32_t>(0));
      found_.evidence.push_back(object->name + " holds " + found_.version->text());
      return;
    }
  }

  bool read_banner(TextList patterns, size_t most_sections = SIZE_MAX) {
    const auto banner = find_banner(elf_, patterns, most_sections);
    if (!banner) return false;
    found_.version = banner->version;
    found_.platform_version = banner->platform_version;
    found_.evidence.push_back("it holds the text \"" + banner->text + "\"");
    return true;
  }

  void read_version_call(const Symbol& call) {
    std::set<uint32_t> codes = result_constants(cpu(), symbol_bytes(elf_, call));
    std::erase_if(codes, [&](uint32_t code) {
      const Version version = decode_version(code);
      if (found_.version) return version != *found_.version;
      const auto major = soname_ ? soname_->major() : std::nullopt;
      return code < 2000 || code >= 1000000 || (major && *major != soname_major(library_, version));
    });
    if (codes.size() != 1) return;
    found_.version = decode_version(*codes.begin());
    found_.evidence.push_back(call.name + " returns " + std::to_string(*codes.begin()));
  }

  void read_platform_version() {
    if (const auto banner = find_banner(elf_, library_.platform_banners)) {
      found_.platform_version = banner->version;
      found_.evidence.push_back("it holds the text \"" + banner->text + "\"");
    }
    const Symbol* call = exported(library_.platform_version_call);
    if (call == nullptr) return;
    std::set<uint32_t> codes = result_constants(cpu(), symbol_bytes(elf_, *call));
    std::erase_if(codes, [](uint32_t code) { return code < 7000 || code >= 100000 || code % 10 != 0; });
    if (codes.size() != 1) return;
    const uint32_t code = *codes.begin();
    found_.platform_version = Version{code / 1000, code % 1000 / 10};
    found_.evidence.push_back(call->name + " returns " + std::to_string(code));
  }

  Region code() const {
    const auto text = std::ranges::find(elf_.sections(), ".text", &Elf::Section::name);
    if (text == elf_.sections().end() || text->header.sh_size > most_code_to_scan) return {};
    return elf_.contents(*text);
  }

  void read_part() {
    if (found_.version || !soname_ || !soname_->suffix) return;
    // A part that imports a sibling's version object compares it with its own release.
    const bool checks_a_sibling = std::ranges::any_of(
        symbols_, [&](const Symbol& symbol) { return contains(library_.version_objects, symbol.name); });
    if (checks_a_sibling && cpu().machine == EM_X86_64) {
      const auto packed = compared_constants(code(), static_cast<uint16_t>((*soname_->suffix)[0]));
      if (packed.size() == 1) {
        found_.version = unpack(*packed.begin());
        found_.evidence.push_back("it requires the release " + found_.version->text() + " of the other parts");
        return;
      }
    }
    // An assertion's text lies in .rodata, and a part without one can have megabytes of tables after that.
    read_banner(library_.part_banners, 1);
  }

  void read_front_series() {
    if (!soname_ || !soname_->suffix) return;
    const unsigned major = (*soname_->suffix)[0];
    const auto minors = sixth_arguments(cpu(), code().peek(0, most_code_to_scan), major);
    if (minors.size() != 1 || *minors.begin() > 99) return;
    found_.front_series = Version{major, *minors.begin()};
    found_.evidence.push_back("it asks for parts of the release " + found_.front_series->text());
  }

  const Elf& elf_;
  const std::vector<Symbol>& symbols_;
  const Library& library_;
  std::optional<LibraryName> soname_;
  Identity found_;
  bool has_banner_ = false;
};

}  // namespace

Identity identify(const Elf& elf, const Dynamic& dynamic, const std::vector<Symbol>& symbols) {
  constexpr int certain = 6;
  Identity best;
  int best_likeness = -1;
  for (const Library& library : libraries) {
    Examination examination(elf, dynamic, symbols, library);
    Identity identity = examination.run();
    if (identity.library == nullptr || examination.likeness() <= best_likeness) continue;
    best = std::move(identity);
    best_likeness = examination.likeness();
    if (best_likeness >= certain) break;
  }
  return best;
}

}  // namespace gpudeps
