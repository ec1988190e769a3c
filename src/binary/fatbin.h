#pragma once

#include <compare>
#include <map>
#include <set>
#include <string>

#include "fs/region.h"

namespace gpudeps {

/// An NVIDIA architecture such as 90a.
struct Sm {
  uint32_t number = 0;
  /// 'a' for code that runs on this architecture alone, 'f' for its family, or 0.
  char suffix = 0;

  auto operator<=>(const Sm&) const = default;
  std::string text() const;
};

struct CudaCode {
  std::set<Sm> sass;
  /// With the latest version of the language, as major << 16 | minor.
  std::map<Sm, uint32_t> ptx;
};

/// Adds the architectures of a `.nv_fatbin` section to `code`, until it `is_enough`. Only the entries' headers are
/// read.
void read_fatbin(const Region& section, CudaCode& code, const std::function<bool(const CudaCode&)>& is_enough = {});

}  // namespace gpudeps
