#pragma once

#include "installs/build_record.h"

namespace gpudeps {

/// A header with a library's version, and the objects that were compiled with it.
struct HeaderUse {
  std::string header;
  Version version;
  Strings objects;
};

/// What a build tree chose of one library, and what its compiler really read.
struct BuildChoice {
  std::string build_tree;
  BuildRecord record;
  std::vector<HeaderUse> headers;
};

struct BuildTree {
  std::vector<BuildChoice> choices;
  /// Whether the compiler's records tell of any object.
  bool has_dependency_records = false;
};

BuildTree read_build_tree(const std::string& folder);

}  // namespace gpudeps
