#pragma once

#include <span>

#include "trace/package_trace.h"

namespace gpudeps {

/// A package that has been traced in an interpreter of its own.
struct TracedPackage {
  InstalledPackage package;
  std::vector<PackageFile> files;
  LinkedCopies copies;
  Launch launch;
};

/// A process has one library of each name. Where packages lead to different copies, this replays one's import after the
/// other's, and adds what then fails to the `clashes` of the later one.
void record_clashes(Interpreter& python, std::span<TracedPackage> packages);

}  // namespace gpudeps
