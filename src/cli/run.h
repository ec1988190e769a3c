#pragma once

#include "report/console.h"
#include "target/machine.h"

namespace gpudeps {

/// The whole command. `arguments` come without the program's name. Returns the exit status.
int run(const Strings& arguments, const Machine& machine, Console& console);

}  // namespace gpudeps
