#include "trace/survey.h"

#include "fs/paths.h"
#include "installs/build_record.h"
#include "installs/listing.h"
#include "packages/unreadable.h"
#include "trace/programs.h"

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
      const bool is_its_own = !conflict.gone.empty() &&
                              package_holding(*environment, conflict.paths.front()) == split(launch->subject, ".")[0];
      if (is_its_own || std::ranges::count(launch->stack, conflict.library, &Load::library) != 0)
        wheel_conflicts.push_back(conflict);
    }
    add_faults_of(*environment);
    launches.push_back(std::move(*launch));
  } else if (const auto program = host.machine.find_program(name)) {
    add_file(*program);
  } else if (const auto parts = environment ? unreadable_parts(*environment) : unreadable; !parts.empty()) {
    throw InputError(name + ": it may be a package in " + parts.front().path + ": " + parts.front().reason);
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
  if (prefix && parse_library_name(path)) add_wheel_conflicts(interpreter(*prefix).environment(), parent_of(path));
  launches.push_back(prefix ? interpreter(*prefix).trace_path(path) : trace_file(host, path, thoroughness_));
  launches.back().is_named_user = is_library && !parse_library_name(path);
}

void Survey::add_faults_of(const PythonEnvironment& environment) {
  append(unreadable, unreadable_parts(environment));
  const std::string link = join_path(environment.prefix, "bin/python");
  if (environment.is_venv && environment.interpreter.empty() && is_present(link) && !denied_at(link)) {
    lost_interpreters.push_back(link);
  }
}

void Survey::add_wheel_conflicts(const PythonEnvironment& environment, const std::string& folder) {
  for (WheelConflict& conflict : find_wheel_conflicts(host.files, environment)) {
    if (is_below(conflict.paths.front(), folder)) wheel_conflicts.push_back(std::move(conflict));
  }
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
    append(records, add_build_tree(path));
  }

  const size_t first_other = launches.size();
  for (const std::string& path : others) {
    const std::string prefix = parent_of(parent_of(path));
    if (is_folder(path)) {
      add_folder(path);
    } else if (is_file(path) && matches_any("python python3 python3.*[0-9t]", name_of(path)) &&
               is_python_environment(prefix)) {
      add_environment(prefix);
    } else {
      add_file(path);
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
      unused_installs.push_back(install);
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
