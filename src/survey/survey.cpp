#include "survey/survey.h"

#include "installs/listing.h"
#include "survey/build_record.h"
#include "survey/programs.h"

namespace gpudeps {

const std::optional<PythonEnvironment>& Survey::active() {
  if (!active_) active_.emplace(active_environment(host.machine));
  return *active_;
}

Interpreter& Survey::interpreter(const std::string& prefix) {
  for (Interpreter& known : interpreters_) {
    if (known.environment().prefix == prefix) return known;
  }
  // In a whole environment, most files that hold a library's name never open it.
  const Thoroughness thoroughness{thoroughness_.opened_later ? Need::doubtful : Need::optional,
                                  thoroughness_.opened_later};
  return interpreters_.emplace_back(host, PythonEnvironment::at(host.machine, prefix), thoroughness);
}

void Survey::add_subject(const std::string& name) {
  const std::string path = host.machine.absolute(name);
  if (has(name, "/") || (is_present(path) && !is_folder(path))) {
    add_file(path);
    return;
  }
  const auto& environment = active();
  if (auto launch = environment ? interpreter(environment->prefix).trace_package(name) : std::nullopt) {
    for (const WheelConflict& conflict : find_wheel_conflicts(host.files, *environment)) {
      if (std::ranges::count(launch->loads, conflict.library, &Load::library) != 0) wheel_conflicts.push_back(conflict);
    }
    launches.push_back(std::move(*launch));
  } else if (const auto program = host.machine.find_program(name)) {
    add_file(*program);
  } else {
    throw InputError(name + ": it is no file, no program on PATH, and no package of " +
                     (environment ? "the environment " + environment->prefix : "a Python environment: none is active"));
  }
}

void Survey::add_file(const std::string& path) {
  const Binary* file = host.files.at(path);
  if (file != nullptr && file->state() != Binary::State::loadable && file->state() != Binary::State::other_class &&
      !file->problem().empty() && (file->cpu() || (parse_library_name(path) && is_file(path)))) {
    damaged.push_back(path);
    return;
  }
  named_folders_.push_back(parent_of(parent_of(path)));
  const bool is_library = file != nullptr && file->state() == Binary::State::loadable && !is_program(*file);
  auto prefix = is_library ? environment_above(path) : std::nullopt;
  if (prefix && !site_folder_holding(path) && !is_folder(join_path(*prefix, "conda-meta"))) prefix.reset();
  if (is_library && !prefix && active() && !package_holding(*active(), path).empty()) prefix = active()->prefix;
  launches.push_back(prefix ? interpreter(*prefix).trace_path(path) : trace_file(host, path, thoroughness_));
}

void Survey::add_paths(const Strings& paths) {
  std::vector<BuiltWith> records;
  Strings others;
  for (const std::string& given : paths) {
    const std::string path = host.machine.absolute(given);
    if (!is_build_tree(path)) {
      others.push_back(path);
      continue;
    }
    const std::vector<BuiltWith> own = read_build_records(path);
    add_build_tree(path, own);
    append(records, own);
  }

  const size_t first_other = launches.size();
  for (const std::string& path : others) {
    if (!is_folder(path)) {
      add_file(path);
    } else if (is_python_environment(path)) {
      add_environment(path);
    } else if (const auto prefix = environment_above(path); prefix && site_folder_holding(path)) {
      add_package_folder(*prefix, path);
    } else {
      add_prefix(path);
    }
  }
  for (Launch& launch : std::span(launches).subspan(first_other)) {
    if (!launch.is_install) append(launch.built_with, records);
  }
}

void Survey::add_machine() {
  if (const auto& environment = active()) add_environment(environment->prefix);
  const std::vector<Install> own = installs;
  const Process plain(host, host_cpu());
  for (const Install& install : installs_on_machine(host)) {
    if (std::ranges::any_of(own, [&](const Install& one) { return is_same_install(one, install); })) continue;
    const auto by_default = std::ranges::count(own, install.library, &Install::library) == 0
                                ? plain.locate(name_of(install.file), 0)
                                : std::nullopt;
    if (by_default && real_path(*by_default) == real_path(install.file)) {
      add_install(install, nullptr);
    } else {
      bystanders.push_back(install);
    }
  }
}

void Survey::add_environment(const std::string& prefix) {
  if (!is_folder(prefix)) {
    remarks.push_back({"nothing-to-examine", "the active environment " + prefix + " does not exist"});
    return;
  }
  Interpreter& python = interpreter(prefix);
  append(launches, python.trace_all());
  append(wheel_conflicts, find_wheel_conflicts(host.files, python.environment()));
  for (const Install& install : installs_of(host, python.environment())) add_install(install, &python);
  if (python.environment().is_conda || python.environment().is_venv) add_linked_files(join_path(prefix, "bin"), {});
}

void Survey::add_package_folder(const std::string& prefix, const std::string& folder) {
  Interpreter& python = interpreter(prefix);
  if (package_holding(python.environment(), folder).empty()) {
    add_environment(prefix);
    return;
  }
  launches.push_back(python.trace_path(folder));
  for (const Install& install : installs_below(host, {folder}, {}).installs) add_install(install, &python);
}

void Survey::add_build_tree(const std::string& folder, const std::vector<BuiltWith>& records) {
  if (records.empty())
    remarks.push_back({"nothing-to-examine", folder + " has no record of a choice by gpudeps's modules"});
  const size_t launches_before = launches.size();
  add_linked_files(folder, records);
  if (launches.size() != launches_before) return;
  // Nothing is built yet, or it is linked statically, so the choice itself is all that there is to judge.
  for (const BuiltWith& built : records) {
    const Binary* file = host.files.at(built.file);
    if (!built.file.empty() && (file == nullptr || file->cpu() == host_cpu())) {
      add_install({built.library, parent_of(built.file), built.file, {}, std::nullopt}, nullptr);
    }
  }
}

void Survey::add_prefix(const std::string& folder) {
  named_folders_.push_back(folder);
  const size_t launches_before = launches.size();
  const Listing listing = installs_below(host, {folder}, {});
  for (const std::string& problem : listing.problems) {
    if (problem.starts_with(folder + ": ")) throw InputError(problem);
    remarks.push_back({"nothing-to-examine", problem});
  }
  for (const Install& install : listing.installs) {
    // Stubs are only for linking.
    if (name_of(install.folder) == "stubs") {
      bystanders.push_back(install);
    } else {
      add_install(install, nullptr);
    }
  }
  add_linked_files(folder, {});
  if (listing.installs.empty() && launches.size() == launches_before) {
    remarks.push_back({"nothing-to-examine", folder + " holds no install, and nothing that uses one"});
  }
}

void Survey::add_linked_files(const std::string& folder, const std::vector<BuiltWith>& records) {
  // A library that a program here reaches is judged with that program, whose search path it may rely on.
  Strings paths = linked_files_below(host, folder);
  std::ranges::stable_sort(paths, std::greater(),
                           [&](const std::string& path) { return is_program(*host.files.at(path)); });
  std::set<const Binary*> reached;
  for (const std::string& path : paths) {
    const Binary* file = host.files.at(path);
    try {
      if (reached.contains(file) || (records.empty() && !links_a_library(host, path))) continue;
      Launch launch = trace_found_file(host, path, records, thoroughness_);
      reached.insert(launch.reached.begin(), launch.reached.end());
      if (!launch.loads.empty()) launches.push_back(std::move(launch));
    } catch (const InputError& error) {
      const auto is_ours = [](const std::string& name) { return parse_library_name(name).has_value(); };
      if (std::ranges::any_of(file->dynamic().needed, is_ours)) {
        remarks.push_back({"nothing-to-examine", error.what()});
      }
    }
  }
}

void Survey::add_install(const Install& install, Interpreter* interpreter) {
  installs.push_back(install);
  const Binary* file = host.files.at(install.file);
  if (file == nullptr || file->state() != Binary::State::loadable || file->cpu() != host_cpu()) return;
  Launch launch = trace_install(interpreter != nullptr ? interpreter->process() : Process(host, host_cpu()), install,
                                thoroughness_);
  if (interpreter != nullptr) launch.environment = interpreter->environment().prefix;
  launches.push_back(std::move(launch));
}

}  // namespace gpudeps
