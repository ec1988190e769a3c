#pragma once

#include <map>

#include "packages/python_environment.h"

namespace gpudeps {

/// The environments that fixes are about, each read once.
class Environments {
 public:
  explicit Environments(const Machine& on) : machine(on) {}

  PythonEnvironment& at(const std::string& prefix);
  /// Null if there is none.
  PythonEnvironment* active();
  /// The one whose installer manages the folder that `path` lies in; null if there is none.
  PythonEnvironment* holding(const std::string& path);

  const Machine& machine;

 private:
  std::map<std::string, PythonEnvironment> by_prefix_;
};

}  // namespace gpudeps
