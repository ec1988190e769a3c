#pragma once

#include "packages/package_source.h"
#include "trace/interpreter.h"

namespace gpudeps {

/// What is known about a Python package whose files have each been opened.
struct EntryPoints {
  /// Those that no other file of the package needs.
  Strings paths;
  /// All of its shared objects.
  std::vector<Binary*> files;
  PackageSource& source;
  /// The wheels that it requires without an extra.
  Strings requirements;
};

/// Most files of a working package fail when they are opened by themselves. This leaves as errors the faults that stop
/// what its users do, and makes the rest doubtful. docs/loader.md has the rules.
void weigh_faults(Launch& launch, Interpreter& python, const EntryPoints& package);

}  // namespace gpudeps
