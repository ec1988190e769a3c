#pragma once

#include "fixes/wheel_installer.h"

/// The TOML files of a project.
namespace gpudeps {

struct LockedWheel {
  std::string name;
  std::string version;
  WheelSource source;
};

struct LockFile {
  /// Without the entries for other platforms.
  std::vector<LockedWheel> wheels;
  /// Why it cannot be read; empty if it can.
  std::string problem;
};

/// uv.lock, poetry.lock or pdm.lock.
LockFile read_lock_file(const std::string& path, const PythonPlatform& platform);
/// The normalised name in the folder's pyproject.toml; empty if it has none.
std::string project_name(const std::string& folder);
/// The wheels that a pixi workspace's default feature asks for by name.
Strings wheels_in_pixi_manifest(const std::string& folder);

}  // namespace gpudeps
