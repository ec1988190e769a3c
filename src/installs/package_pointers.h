#pragma once

#include "installs/layout.h"

namespace gpudeps {

/// Step 5: where the library's CMake config packages and pkg-config files point. They are read as text.
Strings places_of_packages(const Machine& machine, const Library& library);

}  // namespace gpudeps
