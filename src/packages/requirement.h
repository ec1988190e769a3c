#pragma once

#include "packages/condition.h"
#include "packages/wheel_version.h"

/// Requirements and their markers, by PEP 508.
namespace gpudeps {

struct Requirement {
  /// Normalised, as the extras are.
  std::string name;
  /// The version after `==`, as it is spelled. It may end in `.*`.
  std::string pin;
  /// All of them, without blanks: `>=2.1,<3`.
  std::string specifiers;
  /// Those of the required package, from between brackets.
  Strings extras;
  std::string url;
  std::string marker;
  /// It counts only if an extra is asked for, or if its marker, which cannot be decided, holds.
  bool only_with_extra = false;

  /// Nothing if it is malformed.
  static std::optional<Requirement> parse(std::string_view text);
  bool accepts(std::string_view version) const { return satisfies(version, specifiers).value_or(true); }
};

/// `extra` is the one that was asked for, or empty for none. Without it, a marker that names an extra may hold.
Truth marker_holds(std::string_view marker, const PythonPlatform& platform, const std::optional<std::string>& extra);

std::string normalise_distribution_name(std::string_view name);

}  // namespace gpudeps
