#pragma once

#include "packages/installed_package.h"
#include "trace/tracer.h"

namespace gpudeps {

/// Does to `process` what importing the package does by its row of the table. With a tracer, it also records that, and
/// judges the names that the package opens later.
void import_package(Process& process, const InstalledPackages& packages, const Package& row, Tracer* tracer);

}  // namespace gpudeps
