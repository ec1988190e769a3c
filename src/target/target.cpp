#include "target/target.h"

namespace gpudeps {

const std::vector<Gpu>& Target::gpus(bool is_nvidia) {
  auto& found = gpus_.at(is_nvidia ? 0 : 1);
  if (found) return *found;
  if (named_gpus_.empty()) return found.emplace(local.gpus(is_nvidia));
  found = named_gpus_;
  std::erase_if(*found, [&](const Gpu& gpu) { return gpu.is_nvidia() != is_nvidia; });
  return *found;
}

bool Target::has_card(bool is_nvidia) {
  if (!named_gpus_.empty() || is_image_) return !gpus(is_nvidia).empty();
  // WSL has no card on its bus, and only nvidia-smi tells.
  return local.has_card(is_nvidia) || (is_nvidia && !gpus(true).empty());
}

}  // namespace gpudeps
