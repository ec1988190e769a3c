#pragma once

#include <optional>
#include <vector>

#include "catalog/version.h"
#include "target/machine.h"
#include "target/visible_devices.h"

namespace gpudeps {

constexpr const char* driver_library = "libcuda.so.1";

/// NVIDIA's driver. Its text is kept, because 580.65.06 has a leading zero.
struct Driver {
  std::string text;
  unsigned branch = 0;
  /// Where that was read.
  std::string source;

  static std::optional<Driver> parse(std::string_view text, const std::string& source);
  /// From a name such as libcuda.so.580.65.06 that `path` leads to. A stub and WSL's copy have none.
  static std::optional<Driver> of_libcuda(const std::string& path);
};

/// This machine's GPUs and driver. Files come first, and nvidia-smi is run at most once, for what only it knows.
class Hardware {
 public:
  explicit Hardware(const Machine& machine) : machine_(machine) {}

  std::optional<Driver> kernel_driver();
  /// Those that the variables of the vendor's runtime leave visible.
  std::vector<Gpu> nvidia_gpus();
  std::vector<Gpu> amd_gpus();
  /// Why something may be missing from the answers given so far.
  const Strings& obstacles() const { return obstacles_; }
  /// The HSA_OVERRIDE_GFX_VERSION variables that `amd_gpus` met, whose values make the ROCm runtime refuse to start.
  const Strings& invalid_variables() const { return invalid_variables_; }

 private:
  /// The compute capability, the driver and the UUID of each GPU.
  const std::vector<Strings>& nvidia_smi();
  std::optional<Version> forced_target(uint64_t node);
  std::vector<Device> leave_visible(const std::vector<Device>& devices, const std::string& variable);

  const Machine& machine_;
  std::optional<std::vector<Strings>> nvidia_smi_;
  Strings obstacles_;
  Strings invalid_variables_;
};

}  // namespace gpudeps
