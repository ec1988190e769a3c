#pragma once

#include <string_view>

#include "util/stakes.h"

namespace gpudeps {

enum class Severity : uint8_t { error, warning, note };
std::string_view to_string(Severity severity);

/// The one table. Without a GPU present or named, no GPU is lost.
Severity severity_of(Stakes stakes, bool has_gpu);

/// Whether something that matters could not be decided, so that the answer is no clean bill.
inline bool is_undecided(Stakes stakes) { return stakes.reach == Reach::unknown && stakes.loss <= Loss::feature; }

}  // namespace gpudeps
