#pragma once

#include "packages/installed_package.h"
#include "target/machine.h"

namespace gpudeps {

/// The function that a package's file names with `choose`. It gives the files and names that the package tries in turn,
/// where they depend on how it was built or on a variable. Throws FormatError if there is none.
Action::Chooser chooser_named(const std::string& name);

}  // namespace gpudeps
