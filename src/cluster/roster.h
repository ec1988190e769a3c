#pragma once

#include "cluster/cluster.h"

namespace gpudeps {

/// The nodes that should have reported: by name, or only by their number.
struct Roster {
  /// Takes a host list or a count. Throws FormatError.
  static Roster parse(std::string_view text);

  /// Those of `hosts` that sent no report. Letter case does not count, nor a domain that only one side gives.
  Strings missing_from(const Cluster& cluster) const;
  /// The nodes that reported and are none of `hosts`, by the same rule.
  Strings unexpected_in(const Cluster& cluster) const;

  Strings hosts;
  size_t count = 0;
};

}  // namespace gpudeps
