#pragma once

#include "loader/process.h"
#include "packages/installed_package.h"
#include "packages/wheel_claims.h"
#include "plan/environment_files.h"

namespace gpudeps {

/// The name under which the modules that come with Python are one package.
constexpr std::string_view standard_library = "the standard library";

/// The interpreter of one environment before any import, and what it could import. Python is never run.
class Interpreter {
 public:
  Interpreter(Host& host, PythonEnvironment environment);
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;

  const PythonEnvironment& environment() const { return environment_; }
  const Process& process() const { return started_; }
  const InstalledPackages& packages() const { return packages_; }
  EnvironmentFiles& files() { return files_; }
  WheelIndex& wheels() { return environment_.wheels(); }

  const std::vector<WheelConflict>& wheel_conflicts();

  /// The extension modules of the standard library, such as that of ctypes, on which every framework relies.
  std::vector<PackageFile> standard_modules() const;
  /// Whether any of its packages' files defines a symbol.
  bool defines(const Import& symbol);
  /// Those that need no extra.
  const std::vector<Requirement>& requirements_of(const InstalledPackage& package);
  /// `name` is a library's, as the loader is asked for it.
  bool requires_a_wheel_of(const InstalledPackage& package, const std::string& name);
  /// Such a requirement of the wheel that holds `needer`, if it is not installed.
  std::optional<Requirement> absent_requirement(const InstalledPackage& package, const std::string& needer,
                                                const std::string& name);
  /// For a name that is not found: where in `folders` a wheel has put it. Empty if none has.
  std::string deleted_from(const Strings& folders, const std::string& name);
  /// Its files of the library that `name` asks for, if they are all of other majors.
  Strings other_majors_of(const std::string& name);

 private:
  PythonEnvironment environment_;
  InstalledPackages packages_;
  EnvironmentFiles files_;
  Process started_;
  std::optional<std::vector<WheelConflict>> wheel_conflicts_;
  std::map<std::string, bool> defined_;
  std::map<std::string, std::vector<Requirement>> requirements_;
};

}  // namespace gpudeps
