#include "trace/survey.h"

#include "fs/paths.h"
#include "installs/build_record.h"
#include "installs/listing.h"
#include "packages/unreadable.h"
#include "packages/version_managers.h"
#include "trace/packages.h"
#include "trace/programs.h"

namespace gpudeps {
namespace {

/// An extension that was built in place lies on no import path until a script beside it runs.
bool may_be_imported(const PythonEnvironment& environment, const std::string& path) {
  return !package_holding(environment, path).empty() ||
         (is_extension_module(path) && is_isolated_environment(environment.prefix) &&
          !is_for_another_python(environment, path));
}

}  // namespace

const std::optional<PythonEnvironment>& Survey::active() {
  if (!active_) active_.emplace(active_environment(host.machine));
  return *active_;
}

Interpreter& Survey::interpreter(const std::string& prefix) {
  for (Interpreter& known : interpreters) {
    if (known.environment().prefix == prefix) return known;
  }
  return interpreters.emplace_back(host, PythonEnvironment::at(host.machine, prefix));
}

void Survey::add_subject(const std::string& name) {
  const std::string path = host.machine.absolute(name);
  if (has(name, "/") || (is_present(path) && !is_folder(path))) {
    add_file(path);
    return;
  }
  const auto& environment = active();
  if (auto launch =
          environment ? trace_package(interpreter(environment->prefix), name, for_packages()) : std::nullopt) {
    add_faults_of(*environment);
    add_package(interpreter(environment->prefix), std::move(*launch), Reach::always);
  } else if (const auto program = program_named(host.machine, name)) {
    add_file(*program);
  } else if (const auto parts = environment ? unreadable_parts(*environment) : unreadable; !parts.empty()) {
    throw InputError(name + ": it may be a package in " + parts.front().path + ": " + parts.front().reason);
  } else {
    throw InputError(name + ": it is no file, no program on PATH, and no package of " +
                     (environment ? "the environment " + environment->prefix : "a Python environment: none is active"));
  }
}

void Survey::add_file(const std::string& path) {
  if (const auto script = is_file(path) ? read_script(path) : std::nullopt) {
    add_script(path, *script);
    return;
  }
  const Binary* file = host.files.at(path);
  if (file != nullptr && file->state() != Binary::State::loadable && is_a_damaged_library(path, *file)) {
    launches.push_back(damaged_launch(host, path, Origin::named));
    return;
  }
  named_folders.push_back(parent_of(parent_of(path)));
  const bool is_library = file != nullptr && file->state() == Binary::State::loadable && !is_program(*file);
  auto prefix = is_library ? environment_above(path) : std::nullopt;
  if (prefix && !site_folder_holding(path) && !is_folder(join_path(*prefix, "conda-meta"))) prefix.reset();
  if (is_library && !prefix && active() && may_be_imported(*active(), path)) prefix = active()->prefix;
  if (!prefix) {
    launches.push_back(trace_file(host, path, Origin::named, {is_deep}));
    return;
  }
  Interpreter& python = interpreter(*prefix);
  add_faults_of(python.environment());
  if (parse_library_name(path)) add_wheel_conflicts(python.wheel_conflicts(), parent_of(path));
  launches.push_back(trace_path(python, path, for_packages()));
}

void Survey::add_faults_of(const PythonEnvironment& environment) {
  if (!checked_environments_.insert(environment.prefix).second) return;
  append(unreadable, unreadable_parts(environment));
  const std::string link = join_path(environment.prefix, "bin/python");
  if (environment.is_venv && environment.interpreter.empty() && is_present(link) && !denied_at(link)) {
    lost_interpreters.push_back(link);
  }
}

void Survey::add_wheel_conflicts(const std::vector<WheelConflict>& conflicts, const std::string& folder) {
  for (const WheelConflict& conflict : conflicts) {
    if (is_below(conflict.paths.front(), folder)) wheel_conflicts.push_back(conflict);
  }
}

void Survey::add_paths(const Strings& paths) {
  std::vector<BuiltWith> records;
  Strings others;
  for (const std::string& given : paths) {
    const std::string path = host.machine.absolute(given);
    if (!is_build_tree(path)) {
      others.push_back(has(given, "/") || is_present(path) ? path : given);
      continue;
    }
    append(records, add_build_tree(path));
  }

  const size_t first_other = launches.size();
  for (const std::string& path : others) {
    const std::string prefix = parent_of(parent_of(path));
    if (path.starts_with('/') && is_folder(path)) {
      add_folder(path);
    } else if (is_file(path) && matches_any({"python", "python3", "python3.*[0-9t]"}, name_of(path)) &&
               is_python_environment(prefix)) {
      add_environment(prefix);
    } else {
      add_subject(path);
    }
  }
  for (Launch& launch : std::span(launches).subspan(first_other)) {
    if (!launch.is_install()) append(launch.built_with, records);
  }
}

void Survey::add_machine() {
  if (const auto& environment = active()) add_environment(environment->prefix);
  // An image's ENV is not among its files, so the environment that it is meant to use may not be on this PATH.
  for (const char* mark :
       {"*/pyvenv.cfg", "*/conda-meta", "*/*/pyvenv.cfg", "*/.venv/pyvenv.cfg", "opt/*/conda-meta"}) {
    for (const std::string& path : host.machine.is_image ? glob_below("/", mark) : Strings{}) {
      if (active() && is_isolated_environment(active()->prefix)) continue;
      add_once(left_out, parent_of(path) + " is left out; name it, or give the image's PATH with --env");
    }
  }
  if (host.machine.is_image && !active() && left_out.empty())
    left_out.emplace_back("the image has no Python on its PATH; name its programs, or / for all of them");
  std::vector<Install> own;
  for (const Launch& launch : launches) {
    if (launch.install) own.push_back(*launch.install);
  }
  const Process plain(host, system_cpu());
  for (const Install& install : installs_on_machine(host)) {
    if (std::ranges::any_of(own, [&](const Install& one) { return is_same_install(one, install); })) continue;
    const auto by_default = std::ranges::count(own, install.library, &Install::library) == 0
                                ? plain.locate(name_of(install.file), 0)
                                : std::nullopt;
    if (by_default && real_path(*by_default) == real_path(install.file)) {
      add_install(install, nullptr, false);
    } else {
      launches.push_back(inspect_install(host, install, {Reach::guarded}));
    }
  }
}

void Survey::add_install(const Install& install, Interpreter* python, bool is_named) {
  launches.push_back(trace_install(host, install, python, {is_deep}));
  launches.back().is_named = is_named;
}

}  // namespace gpudeps
