#pragma once

#include "target/hardware.h"

namespace gpudeps {

/// The machine that is judged: the GPUs and the driver that were named, and for the rest this one's.
class Target {
 public:
  Target(const Machine& machine, std::vector<Gpu> gpus, std::optional<Driver> driver)
      : local(machine), named_gpus_(std::move(gpus)), named_driver_(std::move(driver)), is_image_(machine.is_image) {}

  /// Whether it is another machine, so that access to this one's GPUs does not matter.
  bool is_described() const { return !named_gpus_.empty() || named_driver_ || is_image_; }
  /// Whether the driver's libraries among the examined files are the ones that will be there when it runs.
  bool has_own_driver() const { return !named_driver_ && !is_image_; }
  const std::optional<Driver>& named_driver() const { return named_driver_; }
  /// Those of one maker that the process will see.
  const std::vector<Gpu>& gpus(bool is_nvidia);
  /// Whether a GPU of that maker is named or present, usable or not.
  bool has_card(bool is_nvidia);
  bool has_gpu() { return has_card(true) || has_card(false); }
  bool has_only_others(bool is_nvidia) { return !has_card(is_nvidia) && has_card(!is_nvidia); }

  Hardware local;

 private:
  std::vector<Gpu> named_gpus_;
  std::optional<Driver> named_driver_;
  bool is_image_;
  std::array<std::optional<std::vector<Gpu>>, 2> gpus_;
};

}  // namespace gpudeps
