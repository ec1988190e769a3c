#pragma once

#include <map>

#include "packages/package_source.h"
#include "packages/python_environment.h"

namespace gpudeps {

/// Judges the files that wheels installed and that are gone. The loader never hears of such a module, or of a library
/// that only ctypes opens, so no trace shows it.
class LostModules {
 public:
  explicit LostModules(const PythonEnvironment& environment) : environment_(environment) {}

  /// `file` is as the wheel's RECORD spells it. Nothing if it is there, or is no such file.
  std::optional<Stakes> loss_of(const Distribution& wheel, const std::string& file);

 private:
  const PythonEnvironment& environment_;
  /// By the package's folder.
  std::map<std::string, PackageSource> sources_;
};

}  // namespace gpudeps
