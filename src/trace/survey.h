#pragma once

#include <list>

#include "installs/build_tree.h"
#include "installs/install.h"
#include "packages/wheel_claims.h"
#include "trace/interpreter.h"

namespace gpudeps {

/// The facts about whatever the user asked about. Each `add_` throws InputError on what it cannot examine.
class Survey {
 public:
  Survey(Host& machine, Thoroughness thoroughness)
      : host(machine), hardware(machine.machine), thoroughness_(thoroughness) {}

  /// A program or a library, or a package of the active environment, or a program on PATH.
  void add_subject(const std::string& name);
  /// Programs, libraries, prefixes, Python environments and build trees.
  void add_paths(const Strings& paths);
  /// The active environment, and the loader's default copy of each library that it lacks.
  void add_machine();

  /// Adds to each launch what could take the place of its faulty and missing files. It comes after every `add_`.
  void find_alternatives();
  /// Every install that could take the place of a faulty one, the nearest first.
  const std::vector<Install>& known_installs();
  /// The installs whose library is this file.
  std::vector<Install> installs_with(const std::string& file);
  /// Where an environment, or a folder that was named, holds a shared object of this name.
  const std::optional<std::string>& held_copy(const std::string& name);
  Interpreter& interpreter(const std::string& prefix);
  const std::optional<PythonEnvironment>& active();

  Host& host;
  Hardware hardware;
  std::vector<Launch> launches;
  /// The installs to be judged as a whole, and the others on the machine, whose faults are only notes.
  std::vector<Install> installs;
  std::vector<Install> unused_installs;
  std::vector<BuildChoice> build_choices;
  std::vector<WheelConflict> wheel_conflicts;
  /// Named ELF files that are too damaged to trace.
  Strings damaged;
  /// The links of venvs to a Python that is gone.
  Strings lost_interpreters;
  std::vector<Unreadable> unreadable;
  std::vector<Remark> remarks;

 private:
  void add_file(const std::string& path);
  void add_folder(const std::string& named);
  void add_environment(const std::string& prefix);
  void add_package_folder(const std::string& prefix, const std::string& folder);
  /// Returns the releases that it chose.
  std::vector<BuiltWith> add_build_tree(const std::string& folder);
  void add_prefix(const std::string& folder);
  /// Returns whether any of them uses a library of the catalog. `only_those` leaves the others unexamined.
  bool add_linked_files(const std::string& folder, const std::vector<BuiltWith>& records, bool only_those = false);
  void add_install(const Install& install, Interpreter* interpreter);
  /// What is wrong with it whichever package is imported.
  void add_faults_of(const PythonEnvironment& environment);
  /// Those of the files below `folder`.
  void add_wheel_conflicts(const PythonEnvironment& environment, const std::string& folder);

  const std::set<std::string>& launch_folders();

  Thoroughness thoroughness_;
  std::optional<std::set<std::string>> launch_folders_;
  std::map<std::string, std::string> in_launch_folders_;
  std::map<std::string, std::optional<std::string>> held_copies_;
  Strings named_folders_;
  std::list<Interpreter> interpreters_;
  std::optional<std::optional<PythonEnvironment>> active_;
  std::optional<std::vector<Install>> known_installs_;
};

}  // namespace gpudeps
