#include "packages/lost_modules.h"

#include "fs/paths.h"
#include "packages/package_files.h"
#include "packages/packages.h"

namespace gpudeps {
namespace {

bool is_loaded_by_a_known_package(const std::string& file) {
  const auto loads_it = [&](const Step& step) {
    const bool is_a_load = step.kind == Step::Kind::load || step.kind == Step::Kind::load_global;
    return is_a_load && step.need <= Need::for_gpu && matches_any(step.what, file);
  };
  return std::ranges::any_of(known_packages(),
                             [&](const Package& row) { return std::ranges::any_of(row.steps, loads_it); });
}

}  // namespace

LostModules::Loss LostModules::loss_of(const Distribution& wheel, const std::string& file) {
  const std::string path = join_path(wheel.site(), file);
  if (is_present(path) || denied_at(path) || has_module_for(environment_, path)) return Loss::none;
  // An installer that puts one release over another's files may leave the old record behind.
  if (environment_.wheels().count(wheel.name) > 1) return Loss::none;
  const std::string folder = join_path(wheel.site(), split(file, "/")[0]);
  PackageSource& source = sources_.try_emplace(folder, Strings{folder}, environment_.platform()).first->second;
  if (is_loaded_by_a_known_package(file) || source.reach_of(path, Reach::always)) return Loss::stops_an_import;
  if (is_never_imported(environment_, path)) return Loss::none;
  if (is_extension_module(path)) return Loss::module;
  if (file.starts_with("../") || !source.ctypes_use().opens_libraries) return Loss::none;
  if (shared_objects_at("", folder).empty()) return Loss::stops_an_import;
  const auto names_it = [&](const std::string& text) { return name_of(text) == name_of(path); };
  return std::ranges::any_of(source.ctypes_use().names, names_it) ? Loss::module : Loss::none;
}

}  // namespace gpudeps
