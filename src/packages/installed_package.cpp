#include "packages/installed_package.h"

#include "catalog/headers.h"
#include "catalog/library_name.h"
#include "catalog/wheels.h"
#include "fs/paths.h"

namespace gpudeps {
namespace {

/// The dotted number that closely follows the given texts, each found after the one before it.
std::string_view number_after(std::string_view text, const Strings& marks) {
  for (const std::string& mark : marks) {
    const size_t at = text.find(mark);
    if (at == std::string_view::npos) return {};
    text.remove_prefix(at + mark.size());
  }
  const size_t start = text.substr(0, 20).find_first_of("0123456789");
  if (start == std::string_view::npos) return {};
  text.remove_prefix(start);
  return text.substr(0, text.find_first_not_of("0123456789."));
}

}  // namespace

const Library* library_of_wheel(const std::string& name) {
  const auto* found =
      std::ranges::find_if(libraries, [&](const Library& library) { return is_wheel_of(library, name); });
  return found == libraries.end() ? nullptr : found;
}

bool is_named_for(const std::string& wheel, const std::string& shared_object) {
  if (const auto name = parse_library_name(shared_object)) return library_of_wheel(wheel) == name->library;
  const std::string stem = normalise_distribution_name(split(name_of(shared_object), ".")[0]);
  return matches_any({stem, stem + "-cu[0-9]*", "nvidia-" + stem + "-cu[0-9]*"}, wheel);
}

std::optional<std::string> InstalledPackages::file(std::string_view pattern) const {
  Strings folders = environment_.import_path;
  for (const auto& [name, folder] : environment_.editable_folders()) {
    if (pattern.starts_with(name + "/")) folders.push_back(parent_of(folder));
  }
  folders.push_back(environment_.prefix);
  for (const std::string& folder : folders) {
    if (const Strings paths = glob_below(folder, std::string(pattern)); !paths.empty()) return paths.front();
  }
  return std::nullopt;
}

InstalledPackage InstalledPackages::find(const std::string& name) const {
  const auto known = std::ranges::find_if(known_packages(), [&](const Package& one) {
    return matches_any(one.folders, name) || matches_any(one.distributions, normalise_distribution_name(name));
  });
  const bool is_known = known != known_packages().end();
  InstalledPackage package{is_known ? known->import_name : name};
  const Distribution* own = is_known ? nullptr : distribution(name);
  for (const std::string& pattern : is_known ? known->distributions : Strings{}) {
    for (const Distribution& one : environment_.wheels().all()) {
      if (own == nullptr && matches_any({pattern}, one.name)) own = &one;
    }
  }
  if (own != nullptr) {
    package.distribution = *own;
    package.version = own->version;
  } else if (const auto source = is_known ? file(package.name + "/version.py") : std::nullopt) {
    package.version = number_after(read_text(*source).value_or(""), {"__version__ ="});
  }
  if (is_known && release_of_wheel(package.version)) package.known = &*known;
  return package;
}

InstalledPackage InstalledPackages::leader_of(const InstalledPackage& package) const {
  return package.known != nullptr && !package.known->follows.empty() ? find(package.known->follows) : package;
}

std::optional<BuiltWith> InstalledPackages::read_note(const BuildNote& note) const {
  const Library* library = find_library(note.library);
  const auto path = file(note.file);
  if (!path) return std::nullopt;
  const auto holds_the_number = [&](std::string_view start) {
    const std::string_view number = number_after(start, note.after);
    return !note.after.empty() && !number.empty() && !start.ends_with(number);
  };
  const std::string text = read_text_until(*path, holds_the_number).value_or("");
  const auto version =
      note.after.empty() ? version_in_header(*library, text) : Version::leading(number_after(text, note.after), 3);
  if (!version || (*version)[0] == 0) return std::nullopt;
  return BuiltWith{library, *version, *path, "", note.older_is_fine};
}

std::vector<BuiltWith> InstalledPackages::built_with(const InstalledPackage& package) const {
  std::vector<BuiltWith> found;
  const auto add = [&](const std::optional<BuiltWith>& built) {
    if (built && std::ranges::count(found, built->library, &BuiltWith::library) == 0) found.push_back(*built);
  };
  if (package.distribution) {
    // A wheel that requires exactly one release was built with it.
    for (const Requirement& requirement : package.distribution->requirements()) {
      const Library* library = library_of_wheel(requirement.name);
      const auto pin = release_of_wheel(requirement.pin);
      if (library == nullptr || !library->has_module || !pin || pin->size() < 3 || requirement.only_with_extra)
        continue;
      add(BuiltWith{library, pin->first(3), join_path(package.distribution->info_folder, "METADATA"), "", false,
                    requirement});
    }
  }
  if (package.known == nullptr) return found;
  const bool is_from_conda = !package.distribution || package.distribution->installer() == "conda";
  for (const BuildNote& note : package.known->build_notes) {
    if (is_from_conda || !note.file.starts_with("conda-meta/")) add(read_note(note));
  }
  return found;
}

}  // namespace gpudeps
