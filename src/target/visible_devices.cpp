#include "target/visible_devices.h"

#include <cstdlib>

namespace gpudeps {
namespace {

/// CUDA takes the number that an entry starts with, ROCr wants nothing after it, and HIP nothing but its digits.
std::optional<long> index_in(const std::string& entry, ListReader reader) {
  char* end = nullptr;
  const long number = std::strtol(entry.c_str(), &end, reader == ListReader::rocr ? 0 : 10);
  if (end == entry.c_str() || (reader == ListReader::rocr && *end != 0)) return std::nullopt;
  return reader == ListReader::hip && entry != std::to_string(number) ? std::nullopt : std::optional(number);
}

std::optional<size_t> device_index(const std::vector<Device>& devices, const std::string& entry, ListReader reader) {
  if (const auto number = index_in(entry, reader)) {
    return *number >= 0 && *number < std::ssize(devices) ? std::optional(static_cast<size_t>(*number)) : std::nullopt;
  }
  const auto is_named = [&](const Device& device) { return lower(device.uuid).starts_with(lower(entry)); };
  if (!entry.starts_with("GPU-") || std::ranges::count_if(devices, is_named) != 1) return std::nullopt;
  return std::ranges::find_if(devices, is_named) - devices.begin();
}

}  // namespace

std::vector<Device> visible_devices(const std::vector<Device>& devices, std::string_view list, ListReader reader) {
  std::vector<size_t> indexes;
  std::vector<Device> visible;
  for (const std::string& piece : split(list, ",")) {
    const std::string entry = reader == ListReader::rocr ? upper(trim(piece)) : piece;
    const auto index = device_index(devices, entry, reader);
    // CUDA does not mix indexes and UUIDs.
    if (!index || (reader == ListReader::cuda && entry.starts_with("GPU-") != list.starts_with("GPU-"))) break;
    if (contains(indexes, *index)) {
      if (reader == ListReader::cuda) return {};
      if (reader == ListReader::rocr) break;
      continue;
    }
    indexes.push_back(*index);
    visible.push_back(devices[*index]);
  }
  return visible;
}

bool asks_for_no_device(std::string_view list) {
  list = trim(list);
  return list.empty() || (list.starts_with('-') && list != "-0") || lower(list) == "none";
}

}  // namespace gpudeps
