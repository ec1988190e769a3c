#pragma once

#include "target/gpu.h"
#include "target/machine.h"

namespace gpudeps {

/// The matrix kernels of rocBLAS or hipBLASLt, which lie in files beside the library.
struct TensileFolder {
  std::string path;
  /// The variable that names it, if one does.
  std::string variable;

  bool serves(const Gpu& gpu) const;
  /// The processors that it has a file for.
  Strings targets() const;
};

/// Where the library looks, if it is one of the two. `file` is its path as the loader spells it.
std::optional<TensileFolder> tensile_folder(const Machine& machine, const std::string& file);

}  // namespace gpudeps
