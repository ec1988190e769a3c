#include "catalog/catalog.h"

#include <cctype>
#include <stdexcept>

namespace gpudeps {
namespace {

bool strip_bundle_hash(std::string_view& stem) {
  bool stripped = false;
  while (stem.size() > 9 && stem[stem.size() - 9] == '-' && to_number(stem.substr(stem.size() - 8), 16)) {
    stem.remove_suffix(9);
    stripped = true;
  }
  return stripped;
}

bool is_known_part(const Library& library, std::string_view part) {
  return contains(library.entry_parts, part) || contains(library.engine_parts, part);
}

}  // namespace

const Library* find_library(std::string_view name) {
  const auto* found = std::ranges::find(libraries, lower(name), &Library::name);
  return found == libraries.end() ? nullptr : found;
}

std::string library_names() {
  Strings names;
  for (const Library& library : libraries) names.emplace_back(library.name);
  return join(names, ", ");
}

TextList places(std::string_view table) {
  const auto* found = std::ranges::find(place_tables, table, &PlaceTable::name);
  if (found == place_tables.end()) throw std::logic_error("places.cmake has no table " + std::string(table));
  return found->entries;
}

TextList platform_table(const Library& library, std::string_view table) {
  return places(std::string(library.platform).append("_").append(table));
}

unsigned soname_major(const Library& library, const Version& release) {
  return static_cast<unsigned>(to_number(library.soname_major).value_or(release[0]));
}

Version decode_version(uint32_t code) {
  const unsigned unit = code < 10000 ? 1000 : 10000;
  return {code / unit, code % unit / 100, code % 100};
}

const Strings& symbol_prefixes() {
  static const Strings prefixes = [] {
    Strings all;
    for (const Library& library : libraries) {
      for (const std::string_view prefix : library.symbol_prefixes) add_once(all, std::string(prefix));
    }
    return all;
  }();
  return prefixes;
}

bool is_function_of(const Library& library, std::string_view symbol) {
  return std::ranges::any_of(library.symbol_prefixes, [&](std::string_view prefix) {
    return symbol.size() > prefix.size() && symbol.starts_with(prefix) &&
           std::isupper(static_cast<unsigned char>(symbol[prefix.size()])) != 0;
  });
}

std::optional<LibraryName> parse_library_name(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  const size_t extension = name.find(".so");
  if (!name.starts_with("lib") || extension == std::string_view::npos) return std::nullopt;
  LibraryName parsed;
  if (const std::string_view rest = name.substr(extension + 3); !rest.empty()) {
    parsed.suffix = rest[0] == '.' ? Version::parse(rest.substr(1)) : std::nullopt;
    if (!parsed.suffix) return std::nullopt;
  }
  std::string_view stem = name.substr(3, extension - 3);
  parsed.bundled = strip_bundle_hash(stem);

  for (const Library& library : libraries) {
    if (!stem.starts_with(library.name)) continue;
    parsed.library = &library;
    const std::string_view rest = stem.substr(library.name.size());
    if (rest.empty()) return parsed;
    // Releases add parts, so an unknown one counts if it is numbered like the rest.
    if (has_parts(library) && rest[0] == '_' && (parsed.suffix || is_known_part(library, rest.substr(1)))) {
      parsed.part = rest.substr(1);
      return parsed;
    }
  }
  return std::nullopt;
}

std::string file_stem(const Library& library, std::string_view part) {
  return std::string("lib").append(library.name).append(part.empty() ? "" : "_").append(part);
}

std::string soname_of(const Library& library, std::string_view part, unsigned major) {
  return file_stem(library, part) + ".so." + std::to_string(major);
}

}  // namespace gpudeps
