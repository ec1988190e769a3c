#pragma once

#include <optional>
#include <vector>

#include "catalog/version.h"
#include "machine/gpu.h"
#include "machine/machine.h"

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
  std::vector<Gpu> nvidia_gpus();
  std::vector<Gpu> amd_gpus();
  /// Why something may be missing from the answers given so far.
  const Strings& obstacles() const { return obstacles_; }

 private:
  /// Its fields, from all lines.
  const Strings& nvidia_smi();

  const Machine& machine_;
  std::optional<Strings> nvidia_smi_;
  Strings obstacles_;
};

}  // namespace gpudeps
