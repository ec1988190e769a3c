#pragma once

#include <optional>
#include <string>

#include "catalog/device_code.h"
#include "catalog/version.h"

namespace gpudeps {

/// A GPU's architecture: NVIDIA's number, or AMD's target with the features that are known.
struct Gpu {
  /// 90 for sm_90; 0 for an AMD GPU.
  uint32_t sm = 0;
  std::string gfx;

  /// Reads sm_90, sm_90a, compute_90, 90, 9.0 and gfx90a:xnack-, in any letter case.
  static std::optional<Gpu> parse(std::string_view text);

  bool operator==(const Gpu&) const = default;
  bool is_nvidia() const { return sm != 0; }
  std::string name() const { return is_nvidia() ? "sm_" + std::to_string(sm) : gfx; }
  /// An AMD GPU's name without its features.
  std::string processor() const { return gfx.substr(0, gfx.find(':')); }
  /// An AMD GPU that runs every instruction of an earlier one can pass for it: gfx1031 for gfx1030. Any other
  /// GPU is its own first.
  Gpu first_of_its_set() const;
  /// By the vendors' rules of compatibility. `cuda` is the release that built the code, if that is known.
  bool can_run(const DeviceCode& code, const std::optional<Version>& cuda) const;
};

}  // namespace gpudeps
