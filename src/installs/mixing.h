#pragma once

#include "catalog/files.h"

namespace gpudeps {

struct FileRelease {
  std::string path;
  /// A front may tell only its major and minor.
  Version version;
};

/// The first of `paths` that is of another release than one before it, after that one. They are a front and its parts.
std::optional<std::pair<FileRelease, FileRelease>> find_mix(Files& files, const Strings& paths);

}  // namespace gpudeps
