#pragma once

#include <map>

#include "packages/package_source.h"
#include "packages/python_environment.h"

namespace gpudeps {

/// Judges the files that wheels installed and that are gone. The loader never hears of such a module, or of a library
/// that only ctypes opens, so no trace shows it.
class LostModules {
 public:
  enum class Loss : uint8_t { none, module, stops_an_import };

  explicit LostModules(const PythonEnvironment& environment) : environment_(environment) {}

  /// `file` is as the wheel's RECORD spells it.
  Loss loss_of(const Distribution& wheel, const std::string& file);

 private:
  const PythonEnvironment& environment_;
  /// By the package's folder.
  std::map<std::string, PackageSource> sources_;
};

}  // namespace gpudeps
