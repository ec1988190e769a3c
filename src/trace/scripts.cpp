// How a survey takes in a script.
#include "packages/version_managers.h"
#include "trace/packages.h"
#include "trace/survey.h"

namespace gpudeps {

void Survey::add_script(const std::string& path, const Script& script) {
  Launch own{.subject = path, .is_named = true};
  if (!script.is_python) {
    own.obstacle = "it is a script, run by " + script.interpreter + ", which gpudeps cannot follow";
    if (!script.starts.empty()) own.obstacle += "; it seems to start " + script.starts + ", so ask about that";
    launches.push_back(std::move(own));
    return;
  }
  const auto program = has(script.interpreter, "/") ? program_behind(host.machine, script.interpreter)
                                                    : program_named(host.machine, script.interpreter);
  auto prefix = program ? environment_of_interpreter(*program) : std::nullopt;
  if (script.takes_active_python) prefix = active_prefix(host.machine);
  if (!prefix) throw InputError(path + ": its interpreter " + script.interpreter + " is not there, or is a script");

  add_faults_of(interpreter(*prefix).environment());
  // Python looks for modules beside the script first.
  const std::string folder = parent_of(real_path(path));
  PythonEnvironment environment = PythonEnvironment::at(host.machine, *prefix);
  if (host.machine.get("PYTHONSAFEPATH").empty())
    environment.import_path.insert(environment.import_path.begin(), folder);
  Interpreter& python = interpreters.emplace_back(host, std::move(environment));
  const size_t first = launches.size();
  for (const auto& [name, module] : imports_of_script(path, python.environment())) {
    const Reach reach = module.reach;
    const Strings places = python.environment().locate(name);
    const bool is_own = !places.empty() && parent_of(places.back()) == folder && !site_folder_holding(folder);
    // It hides any installed package of its name.
    if (is_own && shared_objects_at(python.environment(), name, places.back()).empty()) continue;
    auto launch = trace_package(python, name, for_packages(), {module.submodules, is_own});
    const bool is_known = std::ranges::count(known_packages(), name, &Package::import_name) != 0;
    if (!launch && is_known && reach == Reach::always) own.unmet_requirements.push_back({name});
    const auto is_same = [&](const Launch& other) {
      return other.subject == launch->subject && other.importers.empty();
    };
    if (!launch || std::ranges::any_of(std::span(launches).subspan(first), is_same)) continue;
    for (Fault& fault : launch->faults) fault.stakes = fault.stakes.then(reach);
    launch->is_named = launch->build.platform || std::ranges::any_of(launch->faults, &Stakes::is_sure, &Fault::stakes);
    add_package(python, std::move(*launch), reach);
  }
  // `why` lists the libraries of the first.
  std::ranges::stable_partition(std::span(launches).subspan(first), &Launch::is_named);
  failing_imports_.clear();  // their places have changed
  if (own.unmet_requirements.empty()) {
    if (launches.size() > first && launches[first].is_named) return;
    own.obstacle = "no import that gpudeps can follow leads it to a GPU package";
  }
  own.environment = *prefix;
  launches.push_back(std::move(own));
}

}  // namespace gpudeps
