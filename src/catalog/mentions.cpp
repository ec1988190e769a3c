#include "catalog/mentions.h"

#include <cctype>

#include "fs/byte_search.h"

namespace gpudeps {
namespace {

constexpr size_t most_names = 256;

/// The search is faster with fewer needles, and no faster for a needle that is longer than the shortest.
constexpr size_t needle_length = 8;

/// A library with a device archive is meant to be linked in beside its shared file.
bool shows_when_linked_in(const Library& library) {
  return library.has_module && std::ranges::count(library.files, Role::device, &LibraryFile::role) == 0;
}

const Strings& needles() {
  static const Strings all = [] {
    Strings texts;
    const auto add = [&](std::string_view text) { add_once(texts, std::string(text.substr(0, needle_length))); };
    for (const Library& library : libraries) {
      for (const LibraryFile& file : library.files) add(std::string(file.stem) + ".so");
      if (!shows_when_linked_in(library)) continue;
      for (const std::string_view pattern : library.banners) add(banner_start(pattern));
    }
    return texts;
  }();
  return all;
}

/// The name at `offset`, with its folder if the string is a path. Linkers merge a string into the tail of a
/// longer one, so a name may end a sentence.
std::string name_at(const Region& data, uint64_t offset) {
  const std::string after = data.peek(offset, 128);
  const size_t end = after.find('\0');
  if (end == std::string::npos) return {};
  const uint64_t reach = std::min<uint64_t>(offset, 1024);
  std::string before = data.peek(offset - reach, reach);
  before.erase(0, before.rfind('\0') + 1);
  if (before.ends_with('/')) {
    const bool is_path = before.size() > 1 && !has(before, "%") && (before.starts_with('/') || !has(before, " "));
    return (is_path ? before : "") + after.substr(0, end);
  }
  if (!before.empty() && std::isalnum(static_cast<unsigned char>(before.back())) != 0) return {};
  return after.substr(0, end);
}

bool is_opened_later(const std::string& name) {
  return !has(name, " ") && std::ranges::any_of(libraries, [&](const Library& library) {
    return std::ranges::any_of(library.opened_later, [&](std::string_view stem) { return name.starts_with(stem); });
  });
}

void examine(const Region& data, uint64_t offset, Mentions& mentions) {
  for (const Library& library : libraries) {
    if (!shows_when_linked_in(library)) continue;
    if (std::ranges::count(mentions.banners, &library, &decltype(mentions.banners)::value_type::first) != 0) continue;
    if (auto banner = banner_at(data, offset, library.banners)) mentions.banners.emplace_back(&library, *banner);
  }
  const std::string name = name_at(data, offset);
  if (parse_library_name(name)) add_once(mentions.library_names, name);
  if (is_opened_later(name)) add_once(mentions.later_names, name);
}

}  // namespace

Mentions read_mentions(const Elf& elf, Elf::Extent extent) {
  Mentions mentions;
  for (const Region& data : elf.constant_data(extent)) {
    search(data, needles(), [&](uint64_t offset) {
      examine(data, offset, mentions);
      return mentions.library_names.size() + mentions.later_names.size() < most_names;
    });
  }
  return mentions;
}

}  // namespace gpudeps
