#pragma once

#include "cli/options.h"
#include "fs/layered_file_system.h"
#include "target/machine.h"

namespace gpudeps {

/// The machine that a command examines, by --root and --env. Its files are the ones that are read while this exists.
class Scene {
 public:
  Scene(const Options& options, Machine own);

  Machine machine;

 private:
  void enter_image(const std::string& folder);

  std::optional<RootedFileSystem> image_;
  std::optional<UseFileSystem> use_;
};

}  // namespace gpudeps
