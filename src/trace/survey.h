#pragma once

#include <list>
#include <set>

#include "installs/build_tree.h"
#include "packages/script.h"
#include "packages/wheel_claims.h"
#include "packages/wheel_file.h"
#include "trace/programs.h"

namespace gpudeps {

/// The launches of whatever the user asked about. Each `add_` throws InputError on what it cannot examine.
class Survey {
 public:
  /// If `is_deep`, it also examines headers, and what the libraries open when they need it.
  Survey(Host& machine, bool deep) : host(machine), is_deep(deep) {}

  /// A program or a library, or a package of the active environment, or a program on PATH.
  void add_subject(const std::string& name);
  /// The same, and prefixes, Python environments and build trees.
  void add_paths(const Strings& paths);
  /// One that has been laid over the active environment.
  void add_wheel(const WheelFile& wheel);
  /// The active environment, and the loader's default copy of each library that it lacks.
  void add_machine();

  Interpreter& interpreter(const std::string& prefix);
  const std::optional<PythonEnvironment>& active();

  Host& host;
  const bool is_deep;
  std::vector<Launch> launches;
  std::list<Interpreter> interpreters;
  /// The prefixes that were named, or that hold a file that was.
  Strings named_folders;
  std::vector<BuildChoice> build_choices;
  std::vector<WheelConflict> wheel_conflicts;
  /// The links of venvs to a Python that is gone.
  Strings lost_interpreters;
  std::vector<Unreadable> unreadable;
  /// A sentence for each thing that was to be examined, and held nothing or was left out.
  Strings left_out;

 private:
  void add_file(const std::string& path);
  /// A Python script stands for the packages that it imports.
  void add_script(const std::string& path, const Script& script);
  /// With what is wrong among the wheels that it uses, and the packages that it fails on. One that is not named is
  /// added only if it has a fault. `reach` is how surely it is imported.
  void add_package(Interpreter& python, Launch launch, Reach reach);
  /// For an environment whose packages have all been added: those that each GPU package fails on.
  void link_packages(Interpreter& python);
  struct Suspects;
  /// Adds those of `suspects` that the launch at `importer` imports and that then fail, and its unmet requirements.
  void follow_imports(Interpreter& python, size_t importer, const Suspects& suspects);
  void add_folder(const std::string& named);
  void add_environment(const std::string& prefix);
  void add_package_folder(const std::string& prefix, const std::string& folder);
  /// Returns the releases that it chose.
  std::vector<BuiltWith> add_build_tree(const std::string& folder);
  void add_prefix(const std::string& folder);
  /// Returns whether any of them uses a library of the catalog. `only_those` leaves the others unexamined.
  bool add_linked_files(FoundFiles found, const std::vector<BuiltWith>& records, bool only_those = false);
  void add_install(const Install& install, Interpreter* python, bool is_named);
  /// What is wrong with it whichever package is imported.
  void add_faults_of(const PythonEnvironment& environment);
  /// Those of the files below `folder`.
  void add_wheel_conflicts(const std::vector<WheelConflict>& conflicts, const std::string& folder);
  /// In a whole environment, most files that hold a library's name never open it.
  Thoroughness for_packages() const { return {is_deep, is_deep ? Reach::guarded : Reach::always}; }

  std::optional<std::optional<PythonEnvironment>> active_;
  std::set<std::string> checked_environments_;
  /// By environment, module and submodules: the place of the launch in which that import fails, if it does.
  std::map<std::tuple<const Interpreter*, std::string, Strings>, std::optional<size_t>> failing_imports_;
};

}  // namespace gpudeps
