#pragma once

#include "fixes/fix.h"

namespace gpudeps {

/// One line for all of these that are libraries which images often lack. Empty unless the first is one.
Fix install_system_libraries(const Machine& machine, const Strings& names);

}  // namespace gpudeps
