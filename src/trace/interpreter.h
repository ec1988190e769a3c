#pragma once

#include "packages/installed_package.h"
#include "packages/wheel_index.h"
#include "trace/environment_files.h"
#include "trace/tracer.h"

namespace gpudeps {

/// The subject of the launch for the modules that come with Python.
constexpr std::string_view standard_library = "the standard library";

/// Traces files and packages as the interpreter of one environment loads them. Python is never run.
class Interpreter {
 public:
  Interpreter(Host& host, PythonEnvironment environment, Thoroughness thoroughness);
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;

  const PythonEnvironment& environment() const { return environment_; }
  /// The process before any import.
  const Process& process() const { return started_; }
  const InstalledPackages& packages() const { return packages_; }
  Thoroughness thoroughness() const { return thoroughness_; }
  EnvironmentFiles& files() { return files_; }
  WheelIndex& wheels() { return environment_.wheels(); }

  /// By import name or distribution name; nothing if the environment has no such package.
  std::optional<Launch> trace_package(const std::string& name);
  /// A file, or all below a folder.
  Launch trace_path(const std::string& path);
  /// A launch for each package that has shared objects.
  std::vector<Launch> trace_all();
  /// Whether any of its packages' files defines a symbol.
  bool defines(const Import& symbol);
  /// Those that need no extra. `file` is any of the package's, which tells its wheel if its name does not.
  std::vector<Requirement> requirements_of(const InstalledPackage& package, const std::string& file);
  /// For a name that is not found: where in `folders` a wheel has put it. Empty if none has.
  std::string deleted_from(const Strings& folders, const std::string& name);

 private:
  /// The extension modules of the standard library, such as that of ctypes, on which every framework relies.
  std::vector<PackageFile> standard_modules() const;

  Host& host_;
  PythonEnvironment environment_;
  Thoroughness thoroughness_;
  InstalledPackages packages_;
  EnvironmentFiles files_;
  Process started_;
  std::map<std::string, bool> defined_;
};

}  // namespace gpudeps
