#pragma once

#include "target/gpu.h"

namespace gpudeps {

/// One GPU of this machine.
struct Device {
  Gpu gpu;
  /// GPU-..., or empty if it has none.
  std::string uuid;
  /// HSA_OVERRIDE_GFX_VERSION makes it pass for a GPU of another generation.
  bool is_disguised = false;
};

/// Who reads a list of devices. Each has rules of its own for an odd entry.
enum class ListReader : uint8_t { cuda, rocr, hip };

/// What a value of CUDA_VISIBLE_DEVICES or its like leaves, in its order. It lists indexes and starts of UUIDs, and
/// ends at the first entry that names no device.
std::vector<Device> visible_devices(const std::vector<Device>& devices, std::string_view list, ListReader reader);

/// Whether it is one of the usual ways to ask for the CPU.
bool asks_for_no_device(std::string_view list);

}  // namespace gpudeps
