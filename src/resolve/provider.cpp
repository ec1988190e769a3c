#include "resolve/provider.h"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

#include "fs/paths.h"

namespace gpudeps {
namespace {

/// How many letters two names must share to be of one library, as in `nccl` and `at::C`.
constexpr size_t shared_start = 4;
/// The demangler's time and memory can grow far faster than a name's length.
constexpr size_t longest_demangled = 1024;

/// Without the tag that the new ABI adds to a function that returns a string, or words such as "vtable for".
std::string function_name(const std::string& symbol) {
  std::string text = demangled(symbol);
  constexpr std::string_view lead = " for ";
  if (const size_t at = text.find(lead); at != std::string::npos) text.erase(0, at + lead.size());
  return replace_all(text.substr(0, text.find('(')), "[abi:cxx11]", "");
}

size_t likeness(const std::string& one, const std::string& other) {
  const std::string first = function_name(one);
  const std::string second = function_name(other);
  return static_cast<size_t>(std::ranges::mismatch(first, second).in1 - first.begin());
}

bool differ_in_string_abi(const std::string& one, const std::string& other) {
  return has(one, "cxx11") != has(other, "cxx11") && function_name(one) == function_name(other);
}

/// Linking with one of these gives every import a version.
bool is_language_runtime(const Dynamic& dynamic) {
  return std::ranges::any_of(dynamic.versions_defined, [](const auto& version) {
    const std::string& name = version.second;
    return name.starts_with("GLIBC") || name.starts_with("GCC_");
  });
}

bool hides_a_copy_with(const Process& process, size_t importer, const std::string& name, const Import& import) {
  const auto copies = all_candidates(process.host(), process.glibc(), process.search_lists(importer), name);
  return std::ranges::any_of(
      copies, [&](const Candidate& copy) { return process.host().files.at(copy.path)->exports(import); });
}

/// An importer that takes nothing from a file with another SONAME than it asked for has got another library.
bool is_a_stranger(const Process& process, size_t importer, const std::string& name, ElfFile& file) {
  const std::string& soname = file.dynamic().soname;
  const auto is_defined = [&](const Import& import) { return file.exports(import); };
  return !soname.empty() && !soname.starts_with(name_of(name)) &&
         std::ranges::none_of(process.objects()[importer].file->required_symbols(), is_defined);
}

std::optional<Provider> expected_provider(const Process& process, size_t importer, const Import& import) {
  std::optional<Provider> best;
  size_t best_likeness = shared_start - 1;
  for (const auto& [name, index] : process.objects()[importer].needs) {
    ElfFile& file = *process.objects()[index].file;
    if (import.version_file.empty() ? is_language_runtime(file.dynamic()) : import.version_file != name) continue;
    Provider provider{index, "", &import};
    if (!import.version_file.empty() || hides_a_copy_with(process, importer, name, import)) return provider;
    if (!best && is_a_stranger(process, importer, name, file)) best = provider;
    const std::string& nearest = file.nearest_export(import.name);
    if (differ_in_string_abi(import.name, nearest)) {
      provider.other_abi = nearest;
      return provider;
    }
    if (const size_t shared = likeness(import.name, nearest); shared > best_likeness) {
      best_likeness = shared;
      best = std::move(provider);
    }
  }
  return best;
}

}  // namespace

std::optional<size_t> provider_by_prefix(const Process& process, size_t importer, std::string_view symbol) {
  const auto is_its = [&](const Library& library) { return is_function_of(library, symbol); };
  if (std::ranges::none_of(libraries, is_its)) return std::nullopt;
  const auto own = parse_library_name(process.objects()[importer].path);
  for (const size_t index : process.scope(importer)) {
    const Object& object = process.objects()[index];
    auto name = object.file == nullptr ? std::nullopt : parse_library_name(object.file->dynamic().soname);
    if (!name) name = parse_library_name(object.path);
    if (name && name->part.empty() && is_its(*name->library) && (!own || own->library != name->library)) return index;
  }
  return std::nullopt;
}

std::optional<Provider> blame_for(const Process& process, size_t importer, std::span<const Import* const> imports) {
  // Each costs a pass over the names of the importer's libraries.
  constexpr size_t most_tried = 3;
  for (const Import* import : imports.first(std::min(imports.size(), most_tried))) {
    if (const auto main = provider_by_prefix(process, importer, import->name)) return Provider{*main, "", import};
    if (auto provider = expected_provider(process, importer, *import)) return provider;
  }
  return std::nullopt;
}

std::string demangled(const std::string& symbol) {
  if (!symbol.starts_with("_Z") || symbol.size() > longest_demangled) return symbol;
  const std::unique_ptr<char, void (*)(void*)> text(abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr),
                                                    std::free);
  if (!text) return symbol;
  const std::string plain =
      replace_all(text.get(), "std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >",
                  "std::__cxx11::string");
  return replace_all(plain, "std::basic_string_view<char, std::char_traits<char> >", "std::string_view");
}

}  // namespace gpudeps
