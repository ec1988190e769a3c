#include "packages/wheel_index.h"

#include "fs/paths.h"
#include "packages/python_environment.h"

namespace gpudeps {
namespace {

std::string in_real_folder(const std::string& path) { return join_path(real_path(parent_of(path)), name_of(path)); }

/// With the links above its site-packages resolved, and no others.
std::string as_recorded(const std::string& path) {
  const auto site = site_folder_holding(path);
  return site ? real_path(*site) + path.substr(site->size()) : path;
}

}  // namespace

WheelIndex::WheelIndex(std::vector<Distribution> distributions) : distributions_(std::move(distributions)) {
  for (const Distribution& distribution : distributions_) by_name_.emplace(distribution.name, &distribution);
}

const Distribution* WheelIndex::find(std::string_view name) const {
  const auto [first, end] = by_name_.equal_range(normalise_distribution_name(name));
  return first == end ? nullptr : first->second;
}

const WheelIndex::Owners& WheelIndex::owners() {
  if (owners_) return *owners_;
  Owners& found = owners_.emplace();
  for (const Distribution& distribution : distributions_) {
    const std::string site = real_path(distribution.site());
    for (const RecordedFile& file : distribution.libraries())
      found.emplace(tidy_path(join_path(site, file.path)), &distribution);
  }
  return found;
}

const Distribution* WheelIndex::owner_of(const std::string& path) {
  // The file itself may be a link into an installer's cache, and its folder a link to another disk.
  for (const auto spell : {in_real_folder, real_path, as_recorded}) {
    if (const auto found = owners().find(spell(path)); found != owners().end()) return found->second;
  }
  return nullptr;
}

bool WheelIndex::records_a_library_in(const std::string& folder) {
  const std::string start = as_recorded(folder) + "/";
  const auto first = owners().lower_bound(start);
  return first != owners().end() && first->first.starts_with(start);
}

const std::vector<Dependency>& WheelIndex::dependencies() {
  if (dependencies_) return *dependencies_;
  auto& found = dependencies_.emplace();
  for (const Distribution& distribution : distributions_) {
    for (Requirement& requirement : distribution.requirements())
      found.push_back({&distribution, std::move(requirement)});
  }
  return found;
}

Requirements WheelIndex::all_required_by(const Distribution& wheel) const {
  Requirements required;
  // Each with the extras that are asked of it.
  std::vector<std::pair<const Distribution*, Strings>> users{{&wheel, {}}};
  std::set<std::pair<const Distribution*, Strings>> seen;
  while (!users.empty()) {
    const auto user = users.back();
    users.pop_back();
    for (const Requirement& requirement : user.first->requirements()) {
      const auto is_asked_for = [&](const std::string& extra) {
        return marker_holds(requirement.marker, wheel.platform, extra) != Truth::no;
      };
      if (requirement.only_with_extra && std::ranges::none_of(user.second, is_asked_for)) continue;
      const Distribution* other = find(requirement.name);
      if (other == nullptr) add_once(required.absent, requirement.name);
      if (other == nullptr || !seen.emplace(other, requirement.extras).second) continue;
      required.installed.insert(other->name);
      users.emplace_back(other, requirement.extras);
    }
  }
  return required;
}

std::vector<Dependency> WheelIndex::requirements_on(const std::string& name) {
  std::vector<Dependency> found;
  for (const Dependency& dependency : dependencies()) {
    if (dependency.on.name == name && !dependency.on.only_with_extra) found.push_back(dependency);
  }
  return found;
}

}  // namespace gpudeps
