#include "catalog/wheels.h"

namespace gpudeps {

std::optional<std::string> wheel_for(const Library& library, const VersionRequest& request,
                                     std::optional<unsigned> cuda) {
  uint64_t chosen = 0;
  for (const std::string_view row : library.wheel_releases) {
    const Strings fields = split(row, ":");
    const auto releases = VersionRequest::parse(fields.at(1));
    if (!releases || !releases->overlaps(request)) continue;
    const uint64_t major = to_number(fields[0]).value_or(0);
    if (chosen == 0) chosen = major;
    if (cuda && (*cuda == major || (row == library.wheel_releases.front() && *cuda > major))) chosen = *cuda;
  }
  if (chosen == 0) return std::nullopt;
  return replace_all(std::string(library.wheel), "{cuda}", std::to_string(chosen));
}

}  // namespace gpudeps
