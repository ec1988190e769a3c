#pragma once

#include <optional>
#include <string>
#include <vector>

#include "catalog/version.h"
#include "util/text.h"

/// Versions and specifiers, by PEP 440.
namespace gpudeps {

struct WheelVersion {
  uint64_t epoch = 0;
  std::vector<uint64_t> release;
  /// `a`, `b` or `r`, and its number.
  std::optional<std::pair<char, uint64_t>> pre;
  std::optional<uint64_t> post;
  std::optional<uint64_t> dev;
  /// What follows `+`, in lower case and with dots: cu128.
  std::string local;

  static std::optional<WheelVersion> parse(std::string_view text);
  std::weak_ordering operator<=>(const WheelVersion& other) const;
  bool operator==(const WheelVersion& other) const { return std::is_eq(*this <=> other); }
};

/// Whether a version meets every one of such specifiers as `>=2.1,!=2.3.*`. Nothing if either is malformed.
std::optional<bool> satisfies(std::string_view version, std::string_view specifiers);
/// Whether `==pin` holds for an installed version. A pin without a local part takes any.
bool pin_accepts(std::string_view pin, std::string_view version);
/// The numbers of a version or a pin: 2.5.1 for 2.5.1+cu121, and 12.4 for 12.4.*.
std::optional<Version> release_of_wheel(std::string_view version);
/// cu121 for 2.5.1+cu121.
std::string local_part(std::string_view version);

}  // namespace gpudeps
