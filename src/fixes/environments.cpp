#include "fixes/environments.h"

#include "fs/paths.h"

namespace gpudeps {

PythonEnvironment& Environments::at(const std::string& prefix) {
  const auto known = by_prefix_.find(prefix);
  if (known != by_prefix_.end()) return known->second;
  return by_prefix_.try_emplace(prefix, PythonEnvironment::at(machine, prefix)).first->second;
}

PythonEnvironment* Environments::active() {
  const auto prefix = active_prefix(machine);
  return prefix ? &at(*prefix) : nullptr;
}

PythonEnvironment* Environments::holding(const std::string& path) {
  const auto prefix = environment_above(path);
  if (!prefix) return nullptr;
  PythonEnvironment& own = at(*prefix);
  if (!own.interpreter.empty()) return &own;
  // The user's site-packages and Debian's /usr/local have no interpreter, and belong to one that reads them.
  for (const auto& other : {active_prefix(machine), environment_on_path(machine), {machine.system_path("/usr")}}) {
    const auto holds_it = [&](const std::string& site) { return is_below(path, site); };
    if (other && std::ranges::any_of(at(*other).site_folders, holds_it)) return &at(*other);
  }
  return &own;
}

}  // namespace gpudeps
