#pragma once

#include "loader/process.h"
#include "trace/launch.h"

namespace gpudeps {

/// Adds to `launch` where a file that came in between the marks gets a part or a plugin of another release of its own
/// library. Libraries whose main file opens its parts are left to `replay_parts`.
void record_mixes(Launch& launch, const Process& process, Process::Mark mark, Process::Mark end, Stakes stakes);

}  // namespace gpudeps
