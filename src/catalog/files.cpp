#include "catalog/files.h"

#include <cerrno>

#include "catalog/package_version.h"

namespace gpudeps {
namespace {

/// Where one of `parts` may lie beside a file, the likeliest first. Upgrades leave older releases' files in a folder,
/// so one with the same full number comes before the one that the SONAME leads to.
Strings paths_beside(const std::string& path, const Library& library, const Strings& parts, unsigned major) {
  const std::string real = real_path(path);
  const auto real_name = parse_library_name(real);
  Strings paths;
  for (const std::string& part : parts) {
    if (real_name && real_name->suffix) {
      paths.push_back(join_path(parent_of(real), file_stem(library, part) + ".so." + real_name->suffix->text()));
    }
    paths.push_back(join_path(parent_of(real), soname_of(library, part, major)));
    paths.push_back(join_path(parent_of(path), soname_of(library, part, major)));
  }
  return paths;
}

Strings only_main_file_in(const std::string& folder, const Library& library) {
  Strings paths;
  for (const std::string& name : names_in(folder, file_stem(library) + ".so.")) {
    if (const auto parsed = parse_library_name(name); parsed && parsed->suffix && parsed->suffix->size() == 1) {
      paths.push_back(join_path(folder, name));
    }
  }
  return paths.size() == 1 ? paths : Strings{};
}

}  // namespace

std::string_view to_string(Release::Source source) {
  constexpr std::array names{"bytes", "sibling", "file-name", "metadata"};
  return names.at(static_cast<size_t>(source));
}

const Files::Entry& Files::look_up(const std::string& path) {
  const auto [slot, is_new] = entries_.try_emplace(path);
  Entry& entry = slot->second;
  if (!is_new) return entry;
  // Most paths that the loader tries do not exist, and then one call tells all.
  const bool exists = is_present(path);
  if (const auto id = exists ? file_id(path) : std::nullopt) {
    std::unique_ptr<Binary>& binary = binaries_[*id];
    if (!binary) binary = std::make_unique<Binary>(path, [this, path] { return open_files_.open(path); });
    entry.binary = binary.get();
  } else {
    entry.error = errno;
    entry.is_broken_link = exists;
  }
  return entry;
}

bool Files::is_folder(const std::string& path) {
  const auto [slot, is_new] = folders_.try_emplace(path);
  if (is_new) slot->second = gpudeps::is_folder(path);
  return slot->second;
}

std::optional<std::string> Files::sibling_of(const std::string& path, const LibraryName& soname) {
  const Library& library = *soname.library;
  if (!soname.suffix || soname.file().standalone) return std::nullopt;
  Strings parts = parts_with_role(library, Role::core);
  if (parts.empty() && !soname.part.empty()) parts.emplace_back();
  // A plugin's number is that of its interface, so only a folder with one main file tells whose it is.
  const Strings candidates = soname.file().role == Role::plugin
                                 ? only_main_file_in(parent_of(real_path(path)), library)
                                 : paths_beside(path, library, parts, (*soname.suffix)[0]);
  for (const std::string& candidate : candidates) {
    Binary* sibling = at(candidate);
    if (sibling != nullptr && sibling != at(path) && sibling->identity().version) return candidate;
  }
  return std::nullopt;
}

const Release& Files::release_of(const std::string& path) {
  const auto [slot, is_new] = releases_.try_emplace(path);
  Release& release = slot->second;
  Binary* binary = at(path);
  if (!is_new || binary == nullptr) return release;

  const Identity& own = binary->identity();
  release = {own.version, own.platform_version};
  const auto soname = parse_library_name(binary->dynamic().soname);
  if (!soname || soname->library != own.library || own.is_stub || (own.version && own.platform_version)) return release;

  const auto take = [&](Release::Source source, const std::optional<Reading>& reading) {
    if (reading) release = {reading->version, own.platform_version, source, reading->evidence};
  };
  for (const Way way : soname->file().ways) {
    if (release.version) break;
    if (way == Way::filename) take(Release::Source::file_name, version_in_file_name(*soname, path));
    if (way == Way::metadata) take(Release::Source::metadata, version_in_metadata(*own.library, path));
  }
  if (const auto sibling = sibling_of(path, *soname)) {
    const Identity& told = at(*sibling)->identity();
    const std::string evidence = name_of(*sibling) + " beside it is of " + text_or(told.version, "");
    if (told.version && !release.version) take(Release::Source::sibling, Reading{*told.version, evidence});
    if (!release.platform_version && release.version == told.version) release.platform_version = told.platform_version;
  }
  // Where a banner should have told, the file is not as it was shipped.
  const auto tells_platform = [](std::string_view banner) { return has(banner, "{platform}"); };
  if (!release.platform_version && is_for_cuda(*own.library) &&
      std::ranges::none_of(own.library->banners, tells_platform)) {
    release.platform_version = cuda_major_of_package(*own.library, path);
  }
  return release;
}

}  // namespace gpudeps
