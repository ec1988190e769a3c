#pragma once

#include "trace/launch.h"

namespace gpudeps {

/// Adds what only the whole trace shows: the driver's libraries, and what the launch is built for, unless it says.
void conclude(Launch& launch, Files& files);

}  // namespace gpudeps
