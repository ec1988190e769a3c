#include "packages/lost_modules.h"

#include "fs/paths.h"
#include "packages/installed_package.h"
#include "packages/package_files.h"
#include "packages/packages.h"

namespace gpudeps {
namespace {

/// As when another wheel with the same files was uninstalled.
bool has_lost_its_package(const Distribution& wheel, const std::string& top) {
  const std::string module = top + "/__init__.py";
  return names_in(join_path(wheel.site(), top), "__init__.").empty() &&
         has(read_text(wheel.info_folder + "/RECORD").value_or(""), module + ",");
}

/// What a known package loses without one of the files that it loads.
std::optional<Loss> loss_to_a_known_package(const std::string& file) {
  for (const Package& package : known_packages()) {
    for (const Action& action : package.actions) {
      if (action.loads_a_file() && !action.is_optional && matches_any(action.what, file)) return action.loss;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Stakes> LostModules::loss_of(const Distribution& wheel, const std::string& file) {
  const std::string path = join_path(wheel.site(), file);
  if (is_present(path) || denied_at(path) || has_module_for(environment_, path)) return std::nullopt;
  // An installer that puts one release over another's files may leave the old record behind.
  if (environment_.wheels().count(wheel.name) > 1) return std::nullopt;
  const std::string top = split(file, "/")[0];
  const std::string folder = join_path(wheel.site(), top);
  if (has_lost_its_package(wheel, top)) return Stakes{};
  PackageSource& source = sources_.try_emplace(folder, Strings{folder}, environment_.platform()).first->second;
  if (const auto loss = loss_to_a_known_package(file)) return Stakes{Reach::always, *loss};
  const Stakes spare{Reach::guarded, Loss::call};
  if (source.reach_of(path, Reach::always)) return Stakes{};
  if (is_never_imported(environment_, path)) return std::nullopt;
  if (is_extension_module(path)) {
    // Extensions import each other, which no source shows.
    const Package* known = InstalledPackages(environment_).find(top).known;
    const bool is_told = (known != nullptr && known->has_known_import()) || source.reach_of(path) == Reach::guarded;
    return is_told ? spare : Stakes{Reach::unknown};
  }
  if (file.starts_with("../") || !source.ctypes_use().opens_libraries) return std::nullopt;
  if (shared_objects_at(environment_, "", folder).empty()) return Stakes{};
  const auto names_it = [&](const std::string& text) { return name_of(text) == name_of(path); };
  return std::ranges::any_of(source.ctypes_use().names, names_it) ? std::optional(spare) : std::nullopt;
}

}  // namespace gpudeps
