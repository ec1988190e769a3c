#pragma once

#include "loader/process.h"
#include "trace/launch.h"
#include "trace/tracer.h"

namespace gpudeps {

/// Records how the main library at `main` opens its parts, with each part in turn as the first one called.
/// Returns the process after the calls in their usual order.
Process replay_parts(Tracer& tracer, const Process& process, size_t main, const Step& step);

}  // namespace gpudeps
