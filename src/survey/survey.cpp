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
  if (prefix && !has(path, "-packages/") && !is_folder(join_path(*prefix, "conda-meta"))) prefix.reset();
  if (is_library && !prefix && active() && !package_holding(*active(), path).empty()) prefix = active()->prefix;
  launches.push_back(prefix ? interpreter(*prefix).trace_file(path) : trace_file(host, path, thoroughness_));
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
    if (own.empty())
      remarks.push_back({"nothing-to-examine", path + " has no record of a choice by gpudeps's modules"});
    add_linked_files(path, own);
    append(records, own);
  }

  const size_t first_other = launches.size();
  for (const std::string& path : others) {
    if (!is_folder(path)) {
      add_file(path);
    } else if (const auto prefix = environment_above(path); prefix && name_of(path) == "site-packages") {
      add_environment(*prefix);
    } else if (is_python_environment(path)) {
      add_environment(path);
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
  for (const Install& install : installs_on_machine(host)) {
    if (std::ranges::any_of(own, [&](const Install& one) { return is_same_install(one, install); })) continue;
    const auto by_default = std::ranges::count(own, install.library, &Install::library) == 0
                                ? Process(host, host_cpu()).locate(name_of(install.file), 0)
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

void Survey::add_prefix(const std::string& folder) {
  named_folders_.push_back(folder);
  const size_t launches_before = launches.size();
  const Listing listing = installs_below(host, {folder}, {});
  for (const std::string& problem : listing.problems) {
    if (problem.starts_with(folder + ": ")) throw InputError(problem);
    remarks.push_back({"nothing-to-examine", problem});
  }
  for (const Install& install : listing.installs) add_install(install, nullptr);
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

const std::vector<Install>& Survey::known_installs() {
  if (known_installs_) return *known_installs_;
  std::vector<Install> all = installs;
  for (const Launch& launch : launches) {
    for (const BuiltWith& built : launch.built_with) {
      if (!built.file.empty()) append(all, installs_in(host, parent_of(built.file)));
    }
    for (const Load& load : launch.loads) {
      for (const Candidate& hidden : load.hidden) append(all, installs_in(host, parent_of(hidden.path)));
    }
  }
  for (const Interpreter& python : interpreters_) append(all, installs_of(host, python.environment()));
  for (const std::string& folder : launch_folders()) append(all, installs_in(host, folder));
  append(all, installs_on_machine(host));
  for (const std::string& folder : named_folders_) append(all, installs_at_prefix(host, folder));
  return known_installs_.emplace(without_repeats(all));
}

std::optional<std::string> Survey::held_copy(const std::string& name) {
  if (const auto& environment = active()) interpreter(environment->prefix);
  for (Interpreter& python : interpreters_) {
    if (auto path = python.holds(name)) return path;
  }
  for (const std::string& folder : launch_folders()) {
    if (std::string path = join_path(folder, name); is_file(path)) return path;
  }
  return find_in_toolkits(host, named_folders_, name);
}

const std::set<std::string>& Survey::launch_folders() {
  if (launch_folders_) return *launch_folders_;
  std::set<std::string> spellings;
  for (const Launch& launch : launches) spellings.insert(launch.folders.begin(), launch.folders.end());
  auto& folders = launch_folders_.emplace();
  for (const std::string& folder : spellings) folders.insert(host.machine.absolute(folder));
  return folders;
}

}  // namespace gpudeps
