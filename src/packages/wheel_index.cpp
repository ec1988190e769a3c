#include "packages/wheel_index.h"

#include "fs/paths.h"

namespace gpudeps {

WheelIndex::WheelIndex(std::vector<Distribution> distributions) : distributions_(std::move(distributions)) {
  for (const Distribution& distribution : distributions_) by_name_.emplace(distribution.name, &distribution);
}

const Distribution* WheelIndex::find(std::string_view name) const {
  const auto [first, end] = by_name_.equal_range(normalise_distribution_name(name));
  return first == end ? nullptr : first->second;
}

const Distribution* WheelIndex::owner_of(const std::string& path) {
  if (!owners_) {
    owners_.emplace();
    for (const Distribution& distribution : distributions_) {
      const std::string site = real_path(distribution.site());
      for (const RecordedFile& file : distribution.libraries()) {
        owners_->emplace(tidy_path(join_path(site, file.path)), &distribution);
      }
    }
  }
  // The file itself may be a link into an installer's cache.
  for (const std::string& spelling : {join_path(real_path(parent_of(path)), name_of(path)), real_path(path)}) {
    if (const auto found = owners_->find(spelling); found != owners_->end()) return found->second;
  }
  return nullptr;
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

std::vector<Dependency> WheelIndex::requirements_on(const std::string& name) {
  std::vector<Dependency> found;
  for (const Dependency& dependency : dependencies()) {
    if (dependency.on.name == name && !dependency.on.only_with_extra) found.push_back(dependency);
  }
  return found;
}

}  // namespace gpudeps
