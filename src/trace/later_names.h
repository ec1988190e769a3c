#pragma once

#include "trace/tracer.h"

namespace gpudeps {

/// Records the other libraries that the files of `library` will open when they need them, and not find.
void look_for_later_names(Tracer& tracer, const Process& process, const Library& library, const Step& step);

}  // namespace gpudeps
