#pragma once

#include <string>
#include <vector>

#include "target/machine.h"

namespace gpudeps {

/// A file that a running process has mapped.
struct Mapping {
  /// As the process sees it.
  std::string path;
  bool deleted = false;
  /// A path at which the mapped bytes can be read from here; empty if there is none.
  std::string readable;
};

/// The files of code whose names hold `.so`, once each, the earliest loaded first.
/// Throws InputError if there is no such process, or it is not ours.
std::vector<Mapping> read_mappings(const Machine& machine, uint64_t pid);

}  // namespace gpudeps
