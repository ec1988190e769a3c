#pragma once

#include "trace/launch.h"

namespace gpudeps {

/// Records that NCCL, which is `object`, will not find libibverbs on a node that has InfiniBand. It then uses sockets,
/// and says so only at the level INFO.
void look_for_verbs(Launch& launch, const Process& process, size_t object, const Step& step);

}  // namespace gpudeps
