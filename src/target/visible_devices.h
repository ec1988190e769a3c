#pragma once

#include "target/gpu.h"

namespace gpudeps {

/// One GPU of this machine.
struct Device {
  Gpu gpu;
  /// GPU-..., or empty if it has none.
  std::string uuid;
};

/// What a value of CUDA_VISIBLE_DEVICES or its like leaves, in its order. It lists indexes and starts of UUIDs, and
/// ends at the first entry that names no new device.
std::vector<Device> visible_devices(const std::vector<Device>& devices, std::string_view list);

}  // namespace gpudeps
