#pragma once

#include <map>
#include <set>

#include "packages/distribution.h"

namespace gpudeps {

/// A requirement, and the installed distribution that states it.
struct Dependency {
  const Distribution* of = nullptr;
  Requirement on;
};

/// The names of what installing a wheel brings with it.
struct Requirements {
  std::set<std::string> installed;
  Strings absent;
};

/// The distributions of one environment, by name, by file and by what they require. Each is read when first needed.
class WheelIndex {
 public:
  explicit WheelIndex(std::vector<Distribution> distributions);
  WheelIndex(const WheelIndex&) = delete;
  WheelIndex& operator=(const WheelIndex&) = delete;

  const std::vector<Distribution>& all() const { return distributions_; }
  /// The first on the import path.
  const Distribution* find(std::string_view name) const;
  size_t count(const std::string& name) const { return by_name_.count(name); }
  /// The distribution whose RECORD lists a shared object or an archive, which need not exist any more.
  const Distribution* owner_of(const std::string& path);
  bool records_a_library_in(const std::string& folder);
  const std::vector<Dependency>& dependencies();
  /// Those on one distribution, without the ones that only an extra has.
  std::vector<Dependency> requirements_on(const std::string& name);
  Requirements all_required_by(const Distribution& wheel) const;

 private:
  using Owners = std::map<std::string, const Distribution*>;
  const Owners& owners();

  std::vector<Distribution> distributions_;
  std::multimap<std::string, const Distribution*> by_name_;
  std::optional<Owners> owners_;
  std::optional<std::vector<Dependency>> dependencies_;
};

}  // namespace gpudeps
