#pragma once

#include <optional>
#include <vector>

#include "catalog/version.h"
#include "target/access.h"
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

  /// Nothing for CUDA's own numbers, such as 11.4 and 11040, which are easily taken for a driver's.
  static std::optional<Driver> parse(std::string_view text, const std::string& source);
  /// From a name such as libcuda.so.580.65.06 that `path` leads to. A stub and WSL's copy have none.
  static std::optional<Driver> of_libcuda(const std::string& path);
};

/// This machine's GPUs and driver. Files come first, and nvidia-smi is run at most once, for what only it knows.
class Hardware {
 public:
  explicit Hardware(const Machine& machine) : machine_(machine) {}

  std::optional<Driver> kernel_driver();
  /// Whether this machine has a GPU of that maker, usable or not. A Ryzen's chip for the display does not count.
  bool has_card(bool is_nvidia) const;
  /// Those that the job and the variables of the maker's runtime leave to this process.
  std::vector<Device> devices(bool is_nvidia) { return select(is_nvidia).devices; }
  /// Their architectures, where those can be read.
  std::vector<Gpu> gpus(bool is_nvidia);
  /// Nothing if a GPU of that maker can be used, or if there is none. `has_libcuda`: the loader finds libcuda.so.1.
  std::optional<Barrier> barrier(bool is_nvidia, bool has_libcuda = true);
  /// Why something may be missing from the answers given so far.
  const Strings& obstacles() const { return obstacles_; }
  /// The HSA_OVERRIDE_GFX_VERSION variables that were met, whose values make the ROCm runtime refuse to start.
  const Strings& invalid_variables() const { return invalid_variables_; }

 private:
  /// The compute capability, the driver and the UUID of each GPU.
  const std::vector<Strings>& nvidia_smi();
  std::optional<Version> forced_target(uint64_t node);
  /// Before any variable chooses among them.
  std::vector<Device> nvidia_devices();
  std::vector<Device> amd_devices();
  struct Selection {
    std::vector<Device> devices;
    /// The variable that leaves none.
    std::optional<Barrier> barrier;
  };
  Selection select(bool is_nvidia);

  const Machine& machine_;
  std::optional<std::vector<Strings>> nvidia_smi_;
  Strings obstacles_;
  Strings invalid_variables_;
};

}  // namespace gpudeps
