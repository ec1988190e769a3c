#pragma once

#include "fs/paths.h"
#include "packages/built_with.h"

namespace gpudeps {

/// What the modules wrote of their choice of one library.
struct BuildRecord {
  BuiltWith chosen;
  /// What earlier calls chose, where one build uses several installs.
  std::vector<Version> other_versions;

  bool has_release(const Version& version) const {
    return version == chosen.version || contains(other_versions, version);
  }
};

bool is_build_tree(const std::string& folder);

/// What the modules chose in a build tree. Throws InputError on a record that cannot be read.
std::vector<BuildRecord> read_build_records(const std::string& build_tree);

}  // namespace gpudeps
