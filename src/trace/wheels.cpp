// How a survey takes in a wheel that is not installed yet.
#include <fmt/format.h>

#include "installs/layout.h"
#include "trace/labels.h"
#include "trace/packages.h"
#include "trace/survey.h"

namespace gpudeps {
namespace {

/// What manylinux lets a wheel count on, and the driver.
bool is_on_every_system(const std::string& name) {
  static const Strings stems = words(
      "libc libm libmvec libdl librt libpthread libutil libnsl libresolv libanl libgcc_s libstdc++ libatomic libz "
      "libexpat libX11 libXext libXrender libICE libSM libGL libglib-2 libgobject-2 libgthread-2 libcuda libnvidia-* "
      "libnvcuvid ld-linux* ld64");
  return matches_any(stems, split(name, ".")[0]);
}

/// Whether a requirement that is not installed here could bring what the loader does not find.
bool may_arrive(const Fault& fault, const std::string& wheel, const PythonEnvironment& environment) {
  const auto is_a_framework = [&](const Package& known) { return matches_any(known.distributions, wheel); };
  if (std::ranges::any_of(known_packages(), is_a_framework)) return true;
  if (!is_named_for(wheel, fault.load.name)) return false;
  if (fault.load.library == nullptr) return true;
  return std::ranges::any_of(fault.load.library->wheel_dirs, [&](std::string_view dir) {
    const std::string ending = fmt::format("*/{}*", expand(*fault.load.library, dir));
    return std::ranges::any_of(fault.load.searched, [&](const std::string& folder) {
      const std::string path = normal_path(folder);
      return is_below(path, environment.site_folders.front()) && matches_any({ending}, path);
    });
  });
}

void weigh_absences(Launch& launch, const Requirements& required, const PythonEnvironment& environment) {
  for (Fault& fault : launch.faults) {
    const auto may_bring_it = [&](const std::string& name) { return may_arrive(fault, name, environment); };
    if (fault.kind != FaultKind::not_found || std::ranges::none_of(required.absent, may_bring_it)) continue;
    fault.stakes = fault.stakes.then(Reach::unknown);
    fault.reason = "a requirement that is not installed here may bring it";
  }
}

/// The folders of a file's search path that start from $ORIGIN, or else the others.
Strings search_folders_of(const LoadedFile& file, bool from_origin, const Glibc& glibc) {
  const Dynamic& dynamic = file.binary->dynamic();
  Strings folders;
  for (const std::string& entry : words(dynamic.runpath.value_or(dynamic.rpath.value_or("")), ":")) {
    if (has(entry, "ORIGIN") == from_origin) folders.push_back(glibc.expand(entry, parent_of(file.path)));
  }
  return folders;
}

struct Doubt {
  std::string text;
  Reach reach = Reach::always;
};

/// Nothing if the wheel can count on the file.
std::optional<Doubt> doubt_about(const LoadedFile& file, const LoadedFile& needer, const Requirements& required,
                                 Interpreter& python) {
  if (required.installed.contains(file.borrowed_from)) return std::nullopt;
  const Glibc& glibc = python.process().glibc();
  const Strings portable = search_folders_of(needer, true, glibc);
  if (const Distribution* owner = python.wheels().owner_of(file.path)) {
    if (!required.installed.contains(owner->name))
      return Doubt{"comes from " + owner->name + ", which is not in its Requires-Dist"};
    const auto holds_it = [&](const std::string& folder) {
      return same_file(join_path(folder, name_of(file.path)), file.path);
    };
    if (std::ranges::any_of(portable, holds_it) ||
        std::ranges::none_of(search_folders_of(needer, false, glibc), holds_it))
      return std::nullopt;
    return Doubt{"is found only here, since its RPATH names this environment by an absolute path"};
  }
  const auto has_it = [&](const std::string& name) { return is_named_for(name, file.path); };
  const bool is_to_come = std::ranges::any_of(required.absent, has_it);
  if (is_to_come && !std::ranges::all_of(portable, is_folder))
    return Doubt{"comes from this machine, since the wheel that it requires is not installed here", Reach::unknown};
  return Doubt{is_to_come || std::ranges::any_of(required.installed, has_it)
                   ? "comes from this machine, since its RPATH does not lead to the wheel that it requires"
                   : "comes from this machine: it is neither in the wheel nor in its Requires-Dist"};
}

void add_undeclared(Launch& launch, const WheelFile& wheel, const Requirements& required, Interpreter& python) {
  std::map<std::string, const LoadedFile*> by_name;
  for (const LoadedFile& file : launch.files) {
    by_name.emplace(file.binary->dynamic().soname, &file);
    by_name.emplace(name_of(file.path), &file);
  }
  for (const LoadedFile& needer : launch.files) {
    if (!wheel.files.contains(needer.path)) continue;
    for (const std::string& name : needer.binary->dynamic().needed) {
      const auto found = by_name.find(name);
      if (found == by_name.end() || wheel.files.contains(found->second->path) || is_on_every_system(name)) continue;
      const auto doubt = doubt_about(*found->second, needer, required, python);
      if (!doubt) continue;
      launch.faults.push_back({{FaultKind::undeclared, found->second->path, doubt->text},
                               needer.stakes.then({doubt->reach, Loss::assurance}),
                               needer.path});
    }
  }
}

}  // namespace

void Survey::add_wheel(const WheelFile& wheel) {
  Interpreter& python = interpreter(active()->prefix);
  const PythonEnvironment& environment = python.environment();
  const Distribution* distribution = python.wheels().find(wheel.name);
  if (distribution == nullptr) throw InputError(wheel.path + ": it is no wheel: its .dist-info names no version");
  InstalledPackage package = python.packages().find(wheel.name);
  const std::vector<PackageFile> files = shared_objects_of(*distribution, environment);
  if (package.known == nullptr && !files.empty() && environment.locate(package.name).empty()) {
    const auto is_a_package = [](const PackageFile& file) { return !file.package.ends_with(".libs"); };
    if (const auto own = std::ranges::find_if(files, is_a_package); own != files.end()) package.name = own->package;
  }

  const std::string platform = wheel.other_platform(system_cpu());
  const std::string release = wheel.other_python(environment);
  const bool can_be_installed = platform.empty() && release.empty();
  Launch launch =
      trace_subject(python, {package, can_be_installed ? files : std::vector<PackageFile>{}}, for_packages());
  launch.is_named = true;
  launch.wheel = wheel.path;
  if (!platform.empty()) {
    launch.faults = {{{FaultKind::other_cpu, wheel.path, "is built for " + platform}}};
  } else if (!release.empty()) {
    launch.faults = {{{FaultKind::other_python, wheel.path,
                       "is built for " + release + ", and not for Python " + environment.python}}};
  }
  const Requirements required = python.wheels().all_required_by(*distribution);
  weigh_absences(launch, required, environment);
  add_undeclared(launch, wheel, required, python);
  launches.push_back(std::move(launch));
}

}  // namespace gpudeps
