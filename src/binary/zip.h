#pragma once

#include <string>
#include <vector>

#include "fs/region.h"

namespace gpudeps {

struct ZipMember {
  std::string name;
  bool is_executable = false;
  bool is_deflated = false;
  uint32_t crc = 0;
  uint64_t size = 0;
  /// The bytes as the archive holds them.
  Region packed;
};

/// The files of a zip archive, from its directory alone. Throws FormatError if it is cut short or corrupt, if a name
/// leads outside, or if it would expand past the limit.
std::vector<ZipMember> read_zip(const Region& archive);

}  // namespace gpudeps
