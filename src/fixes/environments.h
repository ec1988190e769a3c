#pragma once

#include <map>

#include "packages/wheel_index.h"

namespace gpudeps {

/// A Python or conda environment, with what is installed in it.
struct Environment {
  explicit Environment(PythonEnvironment from) : python(std::move(from)), wheels(python) {}

  PythonEnvironment python;
  WheelIndex wheels;
};

/// The environments that fixes are about, each read once.
class Environments {
 public:
  explicit Environments(const Machine& on) : machine(on) {}

  Environment& at(const std::string& prefix);
  /// Null if there is none.
  Environment* active();
  /// The one whose installer manages the folder that `path` lies in; null if there is none.
  Environment* holding(const std::string& path);

  const Machine& machine;

 private:
  std::map<std::string, Environment> by_prefix_;
};

}  // namespace gpudeps
