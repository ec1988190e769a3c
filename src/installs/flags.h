#pragma once

#include "installs/install.h"
#include "installs/platform.h"

namespace gpudeps {

/// Arguments that make the compiler read the install's header, even where a toolkit holds another.
Strings compile_flags(const Machine& machine, const Library& library, const Headers& headers, const Platform& platform);
/// Arguments that make the program load the install's library.
Strings link_flags(const Install& install);

}  // namespace gpudeps
