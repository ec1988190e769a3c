// How a survey follows a package to the others that it imports.
#include "fs/paths.h"
#include "packages/script.h"
#include "packages/wheel_version.h"
#include "trace/packages.h"
#include "trace/survey.h"

namespace gpudeps {
namespace {

std::string module_of(const Requirement& requirement) { return replace_all(requirement.name, "-", "_"); }

/// Python code often works with a release that it does not declare, and compiled code seldom with an earlier one.
bool is_unmet(const Requirement& requirement, const PythonEnvironment& environment) {
  const Distribution* installed = environment.wheels().find(requirement.name);
  if (installed == nullptr) return environment.locate(module_of(requirement)).empty();
  const auto is_too_high = [&](const std::string& bound) {
    return bound.starts_with(">=") && satisfies(text_or(release_of_wheel(installed->version), ""), bound) == false;
  };
  return std::ranges::any_of(words(requirement.specifiers, ","), is_too_high) && !installed->libraries().empty();
}

bool has_an_unmet_requirement(Interpreter& python, const Launch& launch) {
  return std::ranges::any_of(python.requirements_of(launch.package),
                             [&](const Requirement& one) { return is_unmet(one, python.environment()); });
}

/// The packages with shared objects that it requires. Without metadata, only its imports tell.
Strings compiled_dependencies(Interpreter& python, const InstalledPackage& package) {
  if (!package.distribution) return sure_imports_of(package.name, python.environment());
  Strings modules;
  for (const std::string& name : python.wheels().all_required_by(*package.distribution).installed) {
    for (const RecordedFile& file : python.wheels().find(name)->libraries())
      add_once(modules, split(file.path, "/.")[0]);
  }
  std::erase_if(modules, [](const std::string& module) { return module.empty() || only_holds_files(module); });
  return modules;
}

/// It reads much of the package's Python, so it waits for a sign of a fault.
void note_imports(Interpreter& python, Launch& launch) {
  const Strings modules = sure_imports_of(launch.package.name, python.environment());
  for (const std::string& module : modules) add_once(launch.imports, python.packages().find(module).name);
  for (const Requirement& requirement : python.requirements_of(launch.package)) {
    if (contains(modules, module_of(requirement)) && is_unmet(requirement, python.environment()))
      launch.unmet_requirements.push_back(requirement);
  }
}

bool loses_its_start(const WheelConflict& conflict) { return conflict.lost_module == Stakes{}; }

bool concerns(const WheelConflict& conflict, const Launch& launch, const PythonEnvironment& environment) {
  const auto is_at_fault = [&](const Fault& fault) { return conflict.explains(fault.file, fault.load.name); };
  const auto is_its_wheel = [&](const WheelConflict::Claimant& one) {
    return launch.package.distribution && launch.package.distribution->name == one.wheel.name;
  };
  return package_holding(environment, conflict.paths.front()) == split(launch.subject, ".")[0] ||
         std::ranges::any_of(conflict.claimants, is_its_wheel) ||
         std::ranges::count(launch.stack, conflict.library, &Load::library) != 0 ||
         std::ranges::any_of(launch.faults, is_at_fault);
}

}  // namespace

void Survey::add_package(Interpreter& python, Launch launch, Reach reach) {
  const auto conflicts_of = [&](const Launch& one) {
    std::vector<WheelConflict> own;
    std::ranges::copy_if(python.wheel_conflicts(), std::back_inserter(own),
                         [&](const WheelConflict& conflict) { return concerns(conflict, one, python.environment()); });
    return own;
  };
  const auto fails = [&](const Launch& one) {
    return one.has_a_fatal_fault() || std::ranges::any_of(conflicts_of(one), loses_its_start);
  };
  const bool is_sure = reach == Reach::always;
  // The imports of a script's other modules have been followed already.
  const bool follows_imports = is_sure && launch.is_named;
  launch.is_named |= is_sure && fails(launch);
  if (!launch.is_named && launch.faults.empty()) return;

  std::vector<Launch> failing;
  for (const std::string& module : follows_imports ? compiled_dependencies(python, launch.package) : Strings{}) {
    if (python.packages().find(module).name == split(launch.subject, ".")[0]) continue;
    if (auto other = trace_package(python, module, {false, std::nullopt}); other && fails(*other))
      failing.push_back(std::move(*other));
  }
  if (follows_imports && (!failing.empty() || has_an_unmet_requirement(python, launch))) note_imports(python, launch);
  const Strings imports = launch.imports;
  append(wheel_conflicts, conflicts_of(launch));
  launches.push_back(std::move(launch));
  for (Launch& other : failing) {
    const auto is_it = [&](const Launch& one) {
      return one.subject == other.subject && one.environment == other.environment;
    };
    if (!contains(imports, other.subject) || std::ranges::any_of(launches, is_it)) continue;
    other.is_named = false;
    append(wheel_conflicts, conflicts_of(other));
    launches.push_back(std::move(other));
  }
}

void Survey::link_packages(Interpreter& python) {
  const bool any_fails = std::ranges::any_of(launches, &Launch::has_a_fatal_fault) ||
                         std::ranges::any_of(wheel_conflicts, loses_its_start);

  for (Launch& launch : launches) {
    const bool is_asked_about = launch.kind == Launch::Kind::package && launch.build.platform &&
                                launch.environment == python.environment().prefix;
    if (is_asked_about && launch.imports.empty() && (any_fails || has_an_unmet_requirement(python, launch)))
      note_imports(python, launch);
  }
}

}  // namespace gpudeps
