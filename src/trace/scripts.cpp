// How a survey takes in a script.
#include "packages/version_managers.h"
#include "trace/packages.h"
#include "trace/survey.h"

namespace gpudeps {
namespace {

std::string prefix_of_script(const Machine& machine, const std::string& path, const Script& script) {
  const auto program = has(script.interpreter, "/") ? program_behind(machine, script.interpreter)
                                                    : program_named(machine, script.interpreter);
  auto prefix = program ? environment_of_interpreter(*program) : std::nullopt;
  if (script.takes_active_python) prefix = active_prefix(machine);
  if (!prefix) throw InputError(path + ": its interpreter " + script.interpreter + " is not there, or is a script");
  return *prefix;
}

/// Nothing if there is no such module, or if it lies in the script's `folder` and has nothing to load.
std::optional<Launch> trace_import(Interpreter& python, const std::string& folder, const std::string& name,
                                   const ImportedModule& module, Thoroughness thoroughness) {
  const Strings places = python.environment().locate(name);
  const bool is_own = !places.empty() && parent_of(places.back()) == folder && !site_folder_holding(folder);
  if (is_own && shared_objects_at(python.environment(), name, places.back()).empty()) return std::nullopt;
  auto launch = trace_package(python, name, thoroughness, {module.submodules, is_own});
  if (!launch) return std::nullopt;
  for (Fault& fault : launch->faults) fault.stakes = fault.stakes.then(module.reach);
  launch->is_named = launch->build.platform || std::ranges::any_of(launch->faults, &Stakes::is_sure, &Fault::stakes);
  return launch;
}

/// Any other name may be the standard library's.
bool is_an_absent_package(const PythonEnvironment& environment, const std::string& name) {
  return std::ranges::count(known_packages(), name, &Package::import_name) != 0 && environment.locate(name).empty();
}

}  // namespace

void Survey::add_script(const std::string& path, const Script& script) {
  Launch own{.subject = path, .is_named = true};
  if (!script.is_python) {
    own.obstacle = "it is a script, run by " + script.interpreter + ", which gpudeps cannot follow";
    if (!script.starts.empty()) own.obstacle += "; it seems to start " + script.starts + ", so ask about that";
    launches.push_back(std::move(own));
    return;
  }
  own.environment = prefix_of_script(host.machine, path, script);
  add_faults_of(interpreter(own.environment).environment());
  // Python looks for modules beside the script first.
  const std::string folder = parent_of(real_path(path));
  PythonEnvironment environment = PythonEnvironment::at(host.machine, own.environment);
  if (host.machine.get("PYTHONSAFEPATH").empty())
    environment.import_path.insert(environment.import_path.begin(), folder);
  Interpreter& python = interpreters.emplace_back(host, std::move(environment));

  const size_t first = launches.size();
  for (const auto& [name, module] : imports_of_script(path, python.environment())) {
    auto launch = trace_import(python, folder, name, module, for_packages());
    if (!launch && module.reach == Reach::always && is_an_absent_package(python.environment(), name))
      own.unmet_requirements.push_back({name});
    const auto is_same = [&](const Launch& other) {
      return other.subject == launch->subject && other.importers.empty();
    };
    if (launch && std::ranges::none_of(std::span(launches).subspan(first), is_same))
      add_package(python, std::move(*launch), module.reach);
  }
  // `why` lists the libraries of the first.
  std::ranges::stable_partition(std::span(launches).subspan(first), &Launch::is_named);
  failing_imports_.clear();  // their places have changed
  if (own.unmet_requirements.empty()) {
    if (launches.size() > first && launches[first].is_named) return;
    own.obstacle = "no import that gpudeps can follow leads it to a GPU package";
  }
  launches.push_back(std::move(own));
}

}  // namespace gpudeps
