#include "packages/python_environment.h"

#include <climits>
#include <set>

#include "catalog/catalog.h"
#include "fs/paths.h"
#include "packages/import_path.h"
#include "packages/version_managers.h"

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

/// By import name, the folders and files that may stand for it, in the order of the search.
using Modules = std::map<std::string, Strings>;

void add_modules(const std::string& folder, Modules& modules) {
  const Strings entries = names_in(folder);
  for (const std::string_view ending : {"", ".so", ".py"}) {
    for (const std::string& entry : entries) {
      // A module has at most one tag, as in _C.abi3.so.
      if (ending.empty() ? !has(entry, ".") : entry.ends_with(ending) && std::ranges::count(entry, '.') <= 2)
        modules[entry.substr(0, entry.find('.'))].push_back(join_path(folder, entry));
    }
  }
}

/// setuptools writes {'name': '/folder', ...}.
void read_editable_finder(const std::string& path, std::multimap<std::string, std::string>& folders) {
  for_each_line(read_text(path).value_or(""), [&](std::string_view line) {
    if (!line.starts_with("MAPPING")) return;
    Strings texts;
    for (const std::string_view token : tokens_of(line)) {
      if (const auto text = string_in(token)) texts.push_back(*text);
    }
    for (size_t index = 0; index + 1 < texts.size(); index += 2) folders.emplace(texts[index], texts[index + 1]);
  });
}

}  // namespace

struct PythonEnvironment::Contents {
  explicit Contents(const PythonEnvironment& environment)
      : wheels(distributions_in(environment.import_path, environment.platform())),
        folders(environment.import_path.begin(), environment.import_path.end()) {
    for (const std::string& folder : environment.import_path) add_modules(folder, modules);
    for (const std::string& site : environment.site_folders) {
      for (const std::string& finder : glob_below(site, "__editable___*_finder.py"))
        read_editable_finder(finder, editable);
    }
  }

  WheelIndex wheels;
  std::set<std::string> folders;
  Modules modules;
  std::multimap<std::string, std::string> editable;
};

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

PythonEnvironment::Contents& PythonEnvironment::contents() const {
  if (!contents_) contents_ = std::make_shared<Contents>(*this);
  return *contents_;
}

const std::multimap<std::string, std::string>& PythonEnvironment::editable_folders() const {
  return contents().editable;
}

bool PythonEnvironment::is_on_import_path(const std::string& folder) const {
  return contents().folders.contains(folder);
}

PythonPlatform PythonEnvironment::platform() const { return {python, cpu_folder_name(system_cpu())}; }

WheelIndex& PythonEnvironment::wheels() const { return contents().wheels; }

Strings PythonEnvironment::locate(const std::string& name) const {
  if (name.size() > PATH_MAX) return {};
  const size_t dot = name.rfind('.');
  Modules inner;
  for (const std::string& parent : dot == std::string::npos ? Strings{} : locate(name.substr(0, dot)))
    add_modules(parent, inner);
  Strings found;
  for (const std::string& path : (dot == std::string::npos ? contents().modules : inner)[name.substr(dot + 1)]) {
    if (has(name_of(path), ".")) return {path};
    // A folder without __init__.py is a piece of a namespace, unless a package of that name follows. In
    // site-packages it may then hold the built half of an editable install.
    const bool is_package = is_file(path + "/__init__.py");
    if (is_package) std::erase_if(found, [](const std::string& piece) { return !site_folder_holding(piece); });
    if (is_folder(path)) found.push_back(path);
    if (is_package) return found;
  }
  for (auto [entry, end] = editable_folders().equal_range(name); entry != end; ++entry) {
    if (is_folder(entry->second)) found.push_back(entry->second);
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

std::optional<std::string> environment_of_interpreter(const std::string& python) {
  std::string prefix = parent_of(parent_of(python));
  if (is_file(join_path(prefix, "pyvenv.cfg"))) return prefix;
  if (!is_file(python) || denied_at(python) || open_file(python).starts_with("#!")) return std::nullopt;
  return parent_of(parent_of(real_path(python)));
}

std::optional<std::string> environment_on_path(const Machine& machine) {
  const auto python = program_named(machine, "python3");
  return python ? environment_of_interpreter(*python) : std::nullopt;
}

std::optional<std::string> active_prefix(const Machine& machine) {
  for (const std::string_view variable : {"VIRTUAL_ENV", "CONDA_PREFIX"}) {
    if (const std::string prefix = machine.get(variable); !prefix.empty()) return machine.absolute(prefix);
  }
  return environment_on_path(machine);
}

std::optional<PythonEnvironment> active_environment(const Machine& machine) {
  const auto prefix = active_prefix(machine);
  return prefix ? std::optional(PythonEnvironment::at(machine, *prefix)) : std::nullopt;
}

}  // namespace gpudeps
