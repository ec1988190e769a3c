#pragma once

#include "rules/rule.h"

namespace gpudeps {

/// For files of one library that are of different releases.
Finding finding_for_mix(Facts& facts, const Launch& launch, const Mix& mix);

}  // namespace gpudeps
