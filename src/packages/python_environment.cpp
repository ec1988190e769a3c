#include "packages/python_environment.h"

#include "catalog/catalog.h"
#include "fs/paths.h"
#include "packages/import_path.h"

namespace gpudeps {
namespace {

using Settings = std::map<std::string, std::string>;

Settings read_settings(const std::string& text) {
  Settings settings;
  for_each_line(text, [&](std::string_view line) {
    const size_t equals = line.find('=');
    if (equals != std::string::npos) settings[lower(trim(line.substr(0, equals)))] = trim(line.substr(equals + 1));
  });
  return settings;
}

std::string find_interpreter(const std::string& prefix) {
  for (const char* name : {"bin/python3", "bin/python"}) {
    if (is_file(join_path(prefix, name))) return join_path(prefix, name);
  }
  return {};
}

std::string python_version(const std::string& interpreter, Settings& venv) {
  const std::string name = name_of(real_path(interpreter));
  const std::string in_name = name.starts_with("python") ? name.substr(6) : "";
  for (std::string_view text : Strings{venv["version"], venv["version_info"], in_name}) {
    if (const auto version = Version::take(text, 2); version && version->size() == 2) return version->text();
  }
  return "3*";
}

}  // namespace

PythonEnvironment PythonEnvironment::at(const Machine& machine, const std::string& prefix) {
  const auto configuration = read_text(join_path(prefix, "pyvenv.cfg"));
  Settings venv = read_settings(configuration.value_or(""));
  PythonEnvironment environment;
  environment.prefix = prefix;
  environment.interpreter = find_interpreter(prefix);
  environment.is_conda = is_folder(join_path(prefix, "conda-meta"));
  environment.is_venv = configuration.has_value();
  environment.made_by_uv = venv.contains("uv");
  environment.python = python_version(environment.interpreter, venv);

  find_import_path(machine, venv, environment);
  return environment;
}

std::multimap<std::string, std::string> PythonEnvironment::editable_folders() const {
  std::multimap<std::string, std::string> folders;
  for (const std::string& site : site_folders) {
    for (const std::string& finder : glob_below(site, "__editable___*_finder.py")) {
      for_each_line(read_text(finder).value_or(""), [&](std::string_view line) {
        if (!line.starts_with("MAPPING")) return;
        // setuptools writes {'name': '/folder', ...}, and double quotes around a path with an apostrophe.
        Strings texts;
        for (size_t start = line.find_first_of("'\""); start != std::string::npos;) {
          const size_t end = std::min(line.find(line[start], start + 1), line.size());
          texts.emplace_back(line.substr(start + 1, end - start - 1));
          start = line.find_first_of("'\"", end + 1);
        }
        for (size_t index = 0; index + 1 < texts.size(); index += 2) folders.emplace(texts[index], texts[index + 1]);
      });
    }
  }
  return folders;
}

Strings PythonEnvironment::locate(const std::string& name) const {
  if (name.empty() || name.find_first_of("/*?[") != std::string::npos || has(name, "..")) return {};
  const std::string relative = replace_all(name, ".", "/");
  Strings found;
  for (const std::string& folder : import_path) {
    const std::string package = join_path(folder, relative);
    // A folder without __init__.py is a piece of a namespace, or holds the built half of an editable install.
    if (is_folder(package)) found.push_back(package);
    if (is_file(package + "/__init__.py")) return found;
    for (const std::string& pattern : {relative + ".*.so", relative + ".so", relative + ".py"}) {
      if (const Strings files = glob_below(folder, pattern); !files.empty()) return {files.front()};
    }
  }
  for (const auto& [import_name, folder] : editable_folders()) {
    if (import_name == name && is_folder(folder)) found.push_back(folder);
  }
  return found;
}

bool is_isolated_environment(const std::string& folder) {
  return is_file(join_path(folder, "pyvenv.cfg")) || is_folder(join_path(folder, "conda-meta"));
}

bool is_python_environment(const std::string& folder) {
  return is_isolated_environment(folder) || !glob_below(folder, "lib/python3*/*-packages").empty();
}

std::optional<std::string> site_folder_holding(const std::string& path) {
  for (std::string folder = path; folder.size() > 1; folder = parent_of(folder)) {
    if (folder.ends_with("/site-packages") || folder.ends_with("/dist-packages")) return folder;
  }
  return std::nullopt;
}

std::optional<std::string> environment_above(const std::string& path) {
  for (std::string folder = parent_of(path); folder.size() > 1; folder = parent_of(folder)) {
    if (is_python_environment(folder)) return folder;
  }
  return std::nullopt;
}

std::optional<std::string> environment_on_path(const Machine& machine) {
  const auto python = machine.find_program("python3");
  if (!python || name_of(parent_of(*python)) == "shims") return std::nullopt;
  std::string prefix = parent_of(parent_of(*python));
  if (is_file(join_path(prefix, "pyvenv.cfg"))) return prefix;
  try {
    if (open_file(*python).starts_with("#!")) return std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
  return parent_of(parent_of(real_path(*python)));
}

std::optional<std::string> active_prefix(const Machine& machine) {
  for (const std::string_view variable : places("environment_variables")) {
    if (const std::string prefix = machine.get(variable); !prefix.empty()) return machine.absolute(prefix);
  }
  return environment_on_path(machine);
}

std::optional<PythonEnvironment> active_environment(const Machine& machine) {
  const auto prefix = active_prefix(machine);
  return prefix ? std::optional(PythonEnvironment::at(machine, *prefix)) : std::nullopt;
}

}  // namespace gpudeps
