#pragma once

#include "fs/layered_file_system.h"
#include "packages/python_environment.h"

namespace gpudeps {

/// A wheel that is examined as if it were installed.
struct WheelFile {
  /// Puts the wheel's files into `layer` where pip would put them, and hides the release that pip would replace.
  /// Throws InputError if it is no sound wheel.
  static WheelFile lay_over(const PythonEnvironment& environment, LayeredFileSystem& layer, const std::string& path,
                            const Region& archive);

  /// The tags in its name, such as cp312 or win_amd64, for which an installer would refuse it. Empty if it fits.
  std::string other_python(const PythonEnvironment& environment) const;
  std::string other_platform(const Cpu& cpu) const;

  std::string path;
  /// Normalised.
  std::string name;
  /// Where they lie in the environment.
  std::set<std::string> files;
};

bool is_wheel_name(std::string_view path);

}  // namespace gpudeps
