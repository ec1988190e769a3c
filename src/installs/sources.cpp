#include "installs/sources.h"

#include "fs/paths.h"

namespace gpudeps {
namespace {

Strings paths_of(const Machine& machine, TextList variables) {
  Strings paths;
  for (const std::string_view variable : variables) append(paths, environment_paths(machine, variable));
  return paths;
}

Strings on_machine(const Machine& machine, const Library& library, TextList patterns) {
  return below(library, machine.system_path("/"), patterns);
}

Strings sdk_prefixes(const Machine& machine, const Library& library) {
  Strings sdks = paths_of(machine, platform_table(library, "sdk_environment"));
  append(sdks, on_machine(machine, library, platform_table(library, "sdk_prefixes")));
  Strings prefixes;
  for (const std::string& sdk : sdks) {
    for (const std::string& release : below(library, sdk, platform_table(library, "sdk_releases"))) {
      append(prefixes, below(library, release, library.sdk_dirs));
    }
  }
  return prefixes;
}

Strings wheels_of(const Library& library, const PythonEnvironment& environment) {
  Strings found;
  for (const std::string& site : environment.site_folders) append(found, below(library, site, library.wheel_dirs));
  return found;
}

}  // namespace

Strings environment_paths(const Machine& machine, std::string_view variable) {
  Strings paths;
  for (const std::string& entry : words(machine.get(variable), ":;")) {
    const std::string path(trim(entry));
    if (path.empty() || path.ends_with("-NOTFOUND")) continue;
    paths.push_back(
        machine.absolute(path == "~" || path.starts_with("~/") ? machine.get("HOME") + path.substr(1) : path));
  }
  return paths;
}

Hints environment_hints(const Machine& machine, const Library& library) {
  const auto add = [&](std::vector<Hint>& hints, TextList patterns) {
    for (const std::string_view pattern : patterns) {
      // A package with a mixed-case name reads its variables in upper case too.
      Strings variables{expand(library, pattern)};
      add_once(variables, upper(variables.front()));
      for (const std::string& variable : variables) {
        if (Strings paths = environment_paths(machine, variable); !paths.empty()) hints.push_back({variable, paths});
      }
    }
  };
  Hints hints;
  add(hints.roots, library.root_variables);
  add(hints.roots, std::array<std::string_view, 1>{"EBROOT{package}"});
  add(hints.includes, places("include_variables"));
  add(hints.libraries, places("library_variables"));
  for (const std::string_view& variable : library.environment) {
    add(has(variable, "INCLUDE") ? hints.includes : hints.libraries, {&variable, 1});
  }
  return hints;
}

Strings search_path_places(const Machine& machine) { return paths_of(machine, places("path_variables")); }

Strings environment_places(const Library& library, const PythonEnvironment& environment) {
  Strings found = wheels_of(library, environment);
  if (environment.is_conda) found.push_back(environment.prefix);
  return found;
}

Strings wheel_places(const Machine& machine, const Library& library) {
  const auto environment = active_environment(machine);
  return environment ? wheels_of(library, *environment) : Strings{};
}

Strings default_places(const Machine& machine, const Library& library) {
  Strings found = wheel_places(machine, library);
  append(found, environment_paths(machine, "CONDA_PREFIX"));
  for (const std::string_view variable : places("package_variables")) {
    for (const std::string& folder : environment_paths(machine, expand(library, variable))) {
      found.push_back(without_match(library, folder, places("package_folder")[0]));
    }
  }

  // Debian keeps its toolkit in /usr, which is still the last step.
  const Strings system = system_prefixes(machine);
  for (const Strings& toolkits : {named_toolkits(machine, library), usual_toolkits(machine, library)}) {
    std::ranges::copy_if(toolkits, std::back_inserter(found),
                         [&](const auto& path) { return !contains(system, path); });
  }
  append(found, sdk_prefixes(machine, library));
  append(found, system);
  append(found, on_machine(machine, library, places("vendor_prefixes")));
  append(found, environment_paths(machine, "LD_LIBRARY_PATH"));
  return found;
}

Strings named_toolkits(const Machine& machine, const Library& library) {
  Strings toolkits = paths_of(machine, platform_table(library, "environment"));
  for (const std::string_view name : platform_table(library, "compiler")) {
    if (const auto compiler = machine.find_program(name))
      toolkits.push_back(parent_of(parent_of(real_path(*compiler))));
  }
  return toolkits;
}

Strings usual_toolkits(const Machine& machine, const Library& library) {
  return on_machine(machine, library, platform_table(library, "prefixes"));
}

Strings system_prefixes(const Machine& machine) {
  Strings prefixes;
  for (const std::string_view prefix : places("system_prefixes")) prefixes.push_back(machine.system_path(prefix));
  return prefixes;
}

}  // namespace gpudeps
