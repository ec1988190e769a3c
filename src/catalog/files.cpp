#include "catalog/files.h"

#include <cerrno>

namespace gpudeps {
namespace {

/// Where the core of a front or part may lie, the likeliest first. Upgrades leave older releases' files in a folder, so
/// a core with the same full number comes before the one that the SONAME leads to.
Strings core_paths(const std::string& path, const Library& library, unsigned major) {
  const std::string real = real_path(path);
  const auto real_name = parse_library_name(real);
  Strings paths;
  for (const std::string_view part : library.core_parts) {
    if (real_name && real_name->suffix) {
      paths.push_back(join_path(parent_of(real), file_stem(library, part) + ".so." + real_name->suffix->text()));
    }
    paths.push_back(join_path(parent_of(real), soname_of(library, part, major)));
    paths.push_back(join_path(parent_of(path), soname_of(library, part, major)));
  }
  return paths;
}

}  // namespace

const Files::Entry& Files::look_up(const std::string& path) {
  const auto [slot, is_new] = entries_.try_emplace(path);
  Entry& entry = slot->second;
  if (!is_new) return entry;
  if (const auto id = file_id(path)) {
    std::unique_ptr<Binary>& binary = binaries_[*id];
    if (!binary) binary = std::make_unique<Binary>(path);
    entry.binary = binary.get();
  } else {
    entry.error = errno;
  }
  return entry;
}

bool Files::is_folder(const std::string& path) {
  const auto [slot, is_new] = folders_.try_emplace(path);
  if (is_new) slot->second = gpudeps::is_folder(path);
  return slot->second;
}

const Release& Files::release_of(const std::string& path) {
  const auto [slot, is_new] = releases_.try_emplace(path);
  Release& release = slot->second;
  Binary* binary = at(path);
  if (!is_new || binary == nullptr) return release;

  const Identity& own = binary->identity();
  release = {own.version, own.platform_version, ""};
  const auto soname = parse_library_name(binary->dynamic().soname);
  if (own.library == nullptr || !soname || !soname->suffix || (own.version && own.platform_version)) return release;
  for (const std::string& candidate : core_paths(path, *own.library, (*soname->suffix)[0])) {
    Binary* core = at(candidate);
    if (core == nullptr || core == binary || !core->identity().version) continue;
    const Identity& told = core->identity();
    if (!own.version || own.version == told.version) release = {told.version, told.platform_version, candidate};
    break;
  }
  return release;
}

}  // namespace gpudeps
