#pragma once

#include <deque>

#include "fs/region.h"

namespace gpudeps {

/// Keeps the last few files open. Their tables are read piece by piece, and an environment has more files than a
/// process may have descriptors.
class OpenFiles {
 public:
  /// As `open_file`.
  Region open(const std::string& path);

 private:
  std::deque<std::pair<std::string, Region>> recent_;
};

}  // namespace gpudeps
