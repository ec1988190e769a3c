#include "problems/failures.h"

#include <fmt/format.h>

#include "trace/cuda_major.h"

namespace gpudeps {
namespace {

bool is_told_otherwise(const Launch& launch, const Fault& fault) {
  const auto mixes_it_in = [&](const Mix& mix) {
    if (fault.kind == FaultKind::not_found) return mix.second.path == fault.needer;
    // Parts that refuse each other also lack each other's symbols.
    const auto needer = parse_library_name(fault.needer);
    return fault.is_a_lack() && has_opened_parts(*mix.library) && fault.load.library == mix.library && needer &&
           needer->library == mix.library;
  };
  if (std::ranges::any_of(launch.mixes, mixes_it_in)) return true;
  const auto loads_too = [&](const Load& other) { return other.name == fault.load.name && !other.path.empty(); };
  return fault.kind == FaultKind::not_found && !fault.load.part.empty() && fault.first_call.empty() &&
         parse_library_name(fault.needer) && std::ranges::any_of(launch.stack, loads_too);
}

/// A name that the loader does not find may belong to a file of the environment that is damaged or deleted.
void explain_absence(Interpreter& python, Failure& failure) {
  const Load& load = failure.load;
  failure.wheel_is_required = python.requires_a_wheel_of(failure.launch->package, load.name);
  const auto own = python.files().named(load.name);
  if (const Binary* file = own ? python.process().host().files.at(*own) : nullptr;
      file != nullptr && file->is_damaged()) {
    failure.blame(reason_to_refuse(*own, *file));
  }
  failure.deleted_file = python.deleted_from(load.searched, load.name);
  if (!own) failure.absent_requirement = python.absent_requirement(failure.launch->package, failure.needer, load.name);
}

/// A folder of the needer's own prefix that this user may not enter may well hold what the loader does not find.
void look_for_closed_folder(Failure& failure) {
  const std::string& environment = failure.launch->environment;
  const std::string prefix = environment.empty() ? parent_of(parent_of(failure.needer)) : environment;
  for (const std::string& folder : prefix == "/" ? Strings{} : failure.load.searched) {
    const std::string path = normal_path(join_path(folder, failure.load.name));
    if (const auto denied = is_below(path, prefix) ? denied_at(path) : std::nullopt)
      failure.blame({FaultKind::unreadable, *denied});
  }
}

/// Says whose library an extension does not fit, and which release of it the extension asks for.
void name_framework(Interpreter& python, Failure& failure) {
  const InstalledPackage& package = failure.launch->package;
  const auto holder_of = [&](const std::string& path) {
    const PackageFile* file = python.files().holder_of(name_of(path));
    return file != nullptr && same_file(file->path, path) ? file->package : package_holding(python.environment(), path);
  };
  InstalledPackage framework;
  if (failure.kind == FaultKind::missing_symbols && failure.load.library == nullptr && !failure.file.empty()) {
    const std::string holder = holder_of(failure.file);
    if (!holder.empty() && holder != holder_of(failure.needer) && !holder.ends_with(".libs")) {
      framework = python.packages().find(holder);
    }
    if (framework.name != package.name) failure.framework = framework.title();
  }
  for (const Requirement& requirement : python.requirements_of(package)) {
    const InstalledPackage other =
        requirement.pin.empty() ? InstalledPackage{} : python.packages().find(requirement.name);
    if (other.version.empty() || pin_accepts(split(requirement.pin, "+")[0], other.version)) continue;
    if (failure.framework.empty() ? other.known == nullptr : other.name != framework.name) continue;
    failure.broken_pin = fmt::format("{} was built for {} {}, but {} is installed", package.title(), other.name,
                                     requirement.pin, other.title());
  }
}

/// An extension for another CUDA than its framework lacks that CUDA's libraries, and installing them is no cure.
void compare_cuda_majors(Interpreter& python, Failure& failure) {
  const Launch& launch = *failure.launch;
  const Binary* needer = python.process().host().files.at(failure.needer);
  const auto own = needer == nullptr ? std::nullopt : runtime_major_of(*needer, true);
  if (!own || failure.load.library == nullptr || failure.load.library->has_module) return;
  std::set<std::string> names;
  for (const LoadedFile& file : launch.files) names.insert(file.borrowed_from);
  for (const std::string& name : names) {
    const InstalledPackage framework = name.empty() ? InstalledPackage{} : python.packages().find(name);
    const Build build = declared_build(python.packages(), framework);
    if (build.platform != Platform::cuda || !build.version || (*build.version)[0] == own) continue;
    failure.framework = framework.title();
    failure.frameworks_cuda = (*build.version)[0];
  }
}

/// One fix has to serve every file that a copy fails.
std::string copy_that_lacks_nothing(Survey& survey, Copies& copies, const Failure& failure) {
  const Launch& launch = *failure.launch;
  const auto has_all = [&](Binary& copy, const std::string& /*path*/) {
    const auto has_version = [&](const std::string& version) { return copy.dynamic().defines_version(version); };
    const auto has_symbol = [&](const Import& symbol) { return copy.exports(symbol); };
    return std::ranges::all_of(launch.faults, [&](const Fault& other) {
      return other.file != failure.file || other.stakes > failure.stakes ||
             (std::ranges::all_of(other.versions, has_version) && std::ranges::all_of(other.symbols, has_symbol));
    });
  };
  // A runtime such as libstdc++ comes with what was built against it.
  Strings own_runtimes;
  if (failure.kind == FaultKind::missing_versions) {
    const std::string name = name_of(failure.load.name);
    own_runtimes.push_back(join_path(parent_of(survey.host.real(failure.needer)), name));
    if (!launch.environment.empty()) own_runtimes.push_back(join_path(launch.environment, "lib/" + name));
  }
  return copies.find(launch, failure.load, has_all, own_runtimes);
}

std::string copy_for_absence(Copies& copies, const Failure& failure) {
  const Launch& launch = *failure.launch;
  std::string best = copies.with_every_call(launch, failure.load);
  if (!best.empty() || failure.load.library == nullptr || !failure.load.part.empty()) return best;
  return copies.find(launch, failure.load, [](Binary&, const std::string&) { return true; });
}

/// A main file that has no parts beside it just asks for the library.
bool is_a_hole(Files& files, const Failure& failure) {
  const auto needer = parse_library_name(failure.needer);
  const bool is_own_part =
      needer && needer->library == failure.load.library && files.release_of(failure.needer).version;
  return failure.is_opened_later || failure.launch->is_install() || is_own_part;
}

void explain(Survey& survey, Copies& copies, Failure& failure) {
  const Launch& launch = *failure.launch;
  if (failure.kind == FaultKind::not_found) look_for_closed_folder(failure);
  if (!launch.environment.empty()) {
    Interpreter& python = survey.interpreter(launch.environment);
    if (failure.kind == FaultKind::not_found) explain_absence(python, failure);
    name_framework(python, failure);
    if (failure.kind == FaultKind::not_found) compare_cuda_majors(python, failure);
  }
  const bool is_absent = failure.kind == FaultKind::not_found;
  failure.is_a_hole = is_absent && is_a_hole(survey.host.files, failure);
  failure.culprit = failure.file.empty() ? culprit_for(survey, launch, failure.needer, std::nullopt)
                                         : culprit_for(survey, launch, failure.file, failure.load.reason());
  if (is_absent) failure.culprit.keys = {absence_key(name_of(failure.load.name))};
  if (failure.load.name.empty() || failure.stakes.loss == Loss::nothing || failure.is_a_hole) return;
  failure.better_copy =
      is_absent ? copy_for_absence(copies, failure) : copy_that_lacks_nothing(survey, copies, failure);
}

}  // namespace

std::vector<Failure> explain_faults(Survey& survey, Copies& copies) {
  std::vector<Failure> failures;
  for (const Launch& launch : survey.launches) {
    for (const Fault& fault : launch.faults) {
      if (!is_told_otherwise(launch, fault)) explain(survey, copies, failures.emplace_back(Failure{fault, &launch}));
    }
  }
  return failures;
}

}  // namespace gpudeps
