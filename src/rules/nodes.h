#pragma once

#include <fmt/format.h>

#include "cluster/comparison.h"
#include "util/quoting.h"

namespace gpudeps {

/// For a fault that just these nodes report.
inline std::string hosts_key(const Strings& hosts) { return "hosts " + join(hosts, " "); }

inline std::string leave_out(const Comparison& comparison, const Strings& hosts) {
  return fmt::format("leave {} out of the job with --exclude={}", hosts.size() == 1 ? "it" : "them",
                     shell_word(comparison.list_of(hosts)));
}

}  // namespace gpudeps
