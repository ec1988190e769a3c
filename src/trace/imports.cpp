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

/// The packages with shared objects that it requires. Without metadata, only its imports tell.
Strings compiled_dependencies(Interpreter& python, const InstalledPackage& package) {
  Strings modules;
  if (!package.distribution) {
    for (const auto& [name, module] : imports_of_module(package.name, python.environment())) modules.push_back(name);
    return modules;
  }
  for (const std::string& name : python.wheels().all_required_by(*package.distribution).installed) {
    for (const RecordedFile& file : python.wheels().find(name)->libraries())
      add_once(modules, split(file.path, "/.")[0]);
  }
  std::erase_if(modules, [](const std::string& module) { return module.empty() || only_holds_files(module); });
  return modules;
}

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

std::vector<WheelConflict> conflicts_of(Interpreter& python, const Launch& launch) {
  std::vector<WheelConflict> own;
  std::ranges::copy_if(python.wheel_conflicts(), std::back_inserter(own),
                       [&](const WheelConflict& conflict) { return concerns(conflict, launch, python.environment()); });
  return own;
}

bool loses_its_start(const WheelConflict& conflict) { return conflict.lost_module == Stakes{}; }

bool fails(const Launch& launch, const std::vector<WheelConflict>& its_conflicts) {
  return launch.has_a_fatal_fault() || std::ranges::any_of(its_conflicts, loses_its_start);
}

bool is_part_of(const InstalledPackage& package, const std::string& subject) {
  return subject == split(package.name, ".")[0];
}

constexpr Thoroughness only_the_loader{false, std::nullopt};

}  // namespace

/// The packages that have a fault. Whether it matters depends on the submodules that are imported.
struct Survey::Suspects {
  explicit Suspects(Interpreter& python) {
    for (const WheelConflict& conflict : python.wheel_conflicts()) {
      if (!loses_its_start(conflict)) continue;
      subjects.insert(python.packages().find(package_holding(python.environment(), conflict.paths.front())).name);
      distributions.insert(conflict.claimants.front().wheel.name);
    }
  }

  void consider(const Launch& launch) {
    const auto may_matter = [](const Fault& fault) {
      return fault.stakes.reach != Reach::guarded && fault.stakes.loss <= Loss::call;
    };
    if (std::ranges::none_of(launch.faults, may_matter)) return;
    subjects.insert(launch.subject);
    if (launch.package.distribution) distributions.insert(launch.package.distribution->name);
  }

  bool may_concern(const InstalledPackage& package, const WheelIndex& wheels) const {
    if (subjects.size() == subjects.count(package.name)) return false;
    const auto is_one = [&](const std::string& name) { return distributions.contains(name); };
    return !package.distribution ||
           std::ranges::any_of(wheels.all_required_by(*package.distribution).installed, is_one);
  }

  std::set<std::string> subjects;
  std::set<std::string> distributions;
};

void Survey::add_package(Interpreter& python, Launch launch, Reach reach) {
  const bool is_sure = reach == Reach::always;
  // The imports of a script's other modules have been followed already.
  const bool follows_imports = is_sure && launch.is_named;
  const std::vector<WheelConflict> conflicts = conflicts_of(python, launch);
  launch.is_named |= is_sure && fails(launch, conflicts);
  if (!launch.is_named && launch.faults.empty()) return;
  append(wheel_conflicts, conflicts);
  launches.push_back(std::move(launch));
  if (!follows_imports) return;

  Suspects suspects(python);
  const InstalledPackage& package = launches.back().package;
  for (const std::string& module : compiled_dependencies(python, package)) {
    if (is_part_of(package, python.packages().find(module).name)) continue;
    if (const auto other = trace_package(python, module, only_the_loader)) suspects.consider(*other);
  }
  follow_imports(python, launches.size() - 1, suspects);
}

void Survey::link_packages(Interpreter& python) {
  Suspects suspects(python);
  std::vector<size_t> importers;
  for (size_t place = 0; place < launches.size(); ++place) {
    const Launch& launch = launches[place];
    if (launch.kind != Launch::Kind::package || launch.environment != python.environment().prefix ||
        !launch.importers.empty())
      continue;
    suspects.consider(launch);
    if (launch.build.platform && !launch.has_a_fatal_fault()) importers.push_back(place);
  }
  for (const size_t importer : importers) follow_imports(python, importer, suspects);
}

void Survey::follow_imports(Interpreter& python, size_t importer, const Suspects& suspects) {
  const InstalledPackage package = launches[importer].package;
  std::vector<Requirement> unmet = python.requirements_of(package);
  std::erase_if(unmet, [&](const Requirement& requirement) { return !is_unmet(requirement, python.environment()); });
  // Following the imports reads much Python, so it waits for a sign of a fault.
  if (unmet.empty() && !suspects.may_concern(package, python.wheels())) return;

  for (const auto& [name, module] : imports_of_module(package.name, python.environment())) {
    if (module.reach != Reach::always) continue;
    for (const Requirement& requirement : unmet) {
      if (module_of(requirement) == name) launches[importer].unmet_requirements.push_back(requirement);
    }
    const std::string subject = python.packages().find(name).name;
    if (is_part_of(package, subject) || !suspects.subjects.contains(subject)) continue;
    const auto [slot, is_new] = failing_imports_.try_emplace({&python, name, module.submodules});
    auto other = is_new ? trace_package(python, name, only_the_loader, {module.submodules, true}) : std::nullopt;
    const auto conflicts = other ? conflicts_of(python, *other) : std::vector<WheelConflict>{};
    if (other && fails(*other, conflicts)) {
      other->is_named = false;
      slot->second = launches.size();
      append(wheel_conflicts, conflicts);
      launches.push_back(std::move(*other));
    }
    if (slot->second) launches[*slot->second].importers.push_back(launches[importer].subject);
  }
}

}  // namespace gpudeps
