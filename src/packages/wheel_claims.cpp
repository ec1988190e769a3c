#include "packages/wheel_claims.h"

#include "fs/paths.h"
#include "packages/installed_package.h"
#include "packages/lost_modules.h"

namespace gpudeps {
namespace {

struct Claim {
  const Distribution* wheel;
  RecordedFile file;
};

/// By path.
std::map<std::string, std::vector<Claim>> read_claims(const std::vector<Distribution>& distributions) {
  std::map<std::string, std::vector<Claim>> claims;
  for (const Distribution& wheel : distributions) {
    const std::vector<RecordedFile> files = wheel.libraries();
    // conda rewrites files as it installs them, and leaves RECORD as it was.
    if (files.empty() || wheel.installer() == "conda") continue;
    for (const RecordedFile& file : files)
      claims[tidy_path(join_path(wheel.site(), file.path))].push_back({&wheel, file});
  }
  return claims;
}

void add_claims(WheelConflict& conflict, const std::string& path, const std::vector<Claim>& claims) {
  const auto size = file_size(path);
  if (!size && denied_at(path)) return;
  for (const Claim& claim : claims) {
    auto claimant = std::ranges::find(conflict.claimants, claim.wheel->info_folder,
                                      [](const WheelConflict::Claimant& one) { return one.wheel.info_folder; });
    if (claimant == conflict.claimants.end())
      claimant = conflict.claimants.insert(claimant, {*claim.wheel, true, {}, ""});
    const bool fits = size && (!claim.file.size || claim.file.size == size);
    const bool is_contested = std::ranges::any_of(claims, [&](const Claim& other) {
      return !other.file.hash.empty() && !claim.file.hash.empty() && other.file.hash != claim.file.hash;
    });
    if (!fits) claimant->intact = false;
    if (!fits || is_contested) add_once(conflict.paths, path);
  }
}

void add_requirements(WheelConflict& conflict, WheelIndex& wheels) {
  // A package that bundles the library keeps its release, whatever others pin.
  const auto is_librarys_own = [&](const WheelConflict::Claimant& one) {
    return conflict.library != nullptr && library_of_wheel(one.wheel.name) == conflict.library;
  };
  for (const auto& [distribution, requirement] : wheels.dependencies()) {
    bool is_installed = false;
    const bool is_pin = !requirement.only_with_extra && !requirement.pin.empty();
    for (WheelConflict::Claimant& claimant : conflict.claimants) {
      if (claimant.wheel.name != requirement.name) continue;
      is_installed = true;
      add_once(claimant.required_by, distribution->name);
      if (is_pin && is_librarys_own(claimant)) claimant.pin = requirement.pin;
    }
    if (!is_installed && is_pin && std::ranges::all_of(conflict.claimants, is_librarys_own) &&
        library_of_wheel(requirement.name) == conflict.library) {
      conflict.wanted = requirement;
    }
  }
}

}  // namespace

bool WheelConflict::explains(const std::string& file, const std::string& name) const {
  if (!file.empty()) return contains(paths, file);
  return std::ranges::any_of(gone, [&](const std::string& path) { return name_of(path) == name_of(name); });
}

std::vector<WheelConflict> find_wheel_conflicts(Files& files, const PythonEnvironment& environment) {
  WheelIndex& wheels = environment.wheels();
  LostModules lost(environment);
  // Wheels that keep their copies of a library in different folders have nothing to do with each other.
  std::map<std::pair<const Library*, std::string>, WheelConflict> groups;
  for (const auto& [path, claims] : read_claims(wheels.all())) {
    const auto name = parse_library_name(path);
    const Library* library = name ? name->library : nullptr;
    const auto loss = name ? std::nullopt : lost.loss_of(*claims.front().wheel, claims.front().file.path);
    std::string place = name ? parent_of(path) : "";
    for (const Claim& claim : name ? std::vector<Claim>{} : claims) place += claim.wheel->info_folder;
    WheelConflict& conflict = groups[{library, place}];
    conflict.library = library;
    if (loss) conflict.lost_module = std::min(*loss, conflict.lost_module.value_or(*loss));
    add_claims(conflict, path, claims);
  }
  std::vector<WheelConflict> conflicts;
  for (auto& [key, conflict] : groups) {
    if (conflict.paths.empty()) continue;
    conflict.gone = conflict.paths;
    std::erase_if(conflict.gone, [](const std::string& path) { return is_file(path); });
    if (conflict.library != nullptr) conflict.release = files.release_of(conflict.paths.front());
    // The files beside an overwritten plugin say nothing of its release.
    const auto name = parse_library_name(conflict.paths.front());
    if (name && name->file().role == Role::plugin) conflict.release = {};
    add_requirements(conflict, wheels);
    conflicts.push_back(std::move(conflict));
  }
  return conflicts;
}

}  // namespace gpudeps
