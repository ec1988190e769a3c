#include "target/visible_devices.h"

namespace gpudeps {
namespace {

std::optional<size_t> device_index(const std::vector<Device>& devices, std::string_view text, ListReader reader) {
  const std::string entry = lower(reader == ListReader::hip ? text : trim(text));
  // CUDA takes the digits that an entry starts with.
  const size_t digits = reader == ListReader::cuda ? entry.find_first_not_of("0123456789") : std::string::npos;
  if (const auto number = to_number(entry.substr(0, digits))) return *number < devices.size() ? number : std::nullopt;
  const auto is_named = [&](const Device& device) { return lower(device.uuid).starts_with(entry); };
  if (!entry.starts_with("gpu-") || std::ranges::count_if(devices, is_named) != 1) return std::nullopt;
  return std::ranges::find_if(devices, is_named) - devices.begin();
}

}  // namespace

std::vector<Device> visible_devices(const std::vector<Device>& devices, std::string_view list, ListReader reader) {
  std::vector<size_t> indexes;
  std::vector<Device> visible;
  for (const std::string& entry : split(list, ",")) {
    const auto index = device_index(devices, entry, reader);
    if (!index) break;
    if (!contains(indexes, *index)) {
      indexes.push_back(*index);
      visible.push_back(devices[*index]);
    } else if (reader != ListReader::hip) {
      break;
    }
  }
  return visible;
}

bool asks_for_no_device(std::string_view list) {
  list = trim(list);
  return list.empty() || list.starts_with('-') || lower(list) == "none";
}

}  // namespace gpudeps
