#include "target/visible_devices.h"

namespace gpudeps {
namespace {

std::optional<size_t> device_index(const std::vector<Device>& devices, const std::string& entry) {
  if (const auto number = to_number(entry)) return *number < devices.size() ? number : std::nullopt;
  const auto is_named = [&](const Device& device) { return lower(device.uuid).starts_with(entry); };
  if (!entry.starts_with("gpu-") || std::ranges::count_if(devices, is_named) != 1) return std::nullopt;
  return std::ranges::find_if(devices, is_named) - devices.begin();
}

}  // namespace

std::vector<Device> visible_devices(const std::vector<Device>& devices, std::string_view list) {
  std::vector<size_t> indexes;
  std::vector<Device> visible;
  for (const std::string& entry : split(list, ",")) {
    const auto index = device_index(devices, lower(trim(entry)));
    if (!index || contains(indexes, *index)) break;
    indexes.push_back(*index);
    visible.push_back(devices[*index]);
  }
  return visible;
}

}  // namespace gpudeps
