#include "cli/commands.h"
#include "report/json.h"

namespace gpudeps {

int run_cmake_dir(const Options& options, Host& /*host*/, Console& console) {
  const std::string own_folder = parent_of(real_path("/proc/self/exe"));
  // Where an install puts them, and the link that a build tree has to its checkout's.
  for (const char* relative : {GPUDEPS_MODULES_FROM_PROGRAM, "modules"}) {
    const std::string folder = real_path(join_path(own_folder, relative));
    if (!is_folder(join_path(folder, "gpudeps/catalog"))) continue;
    console.out.line(options.json ? text_json("cmake_dir", folder) : folder);
    return 0;
  }
  console.err.line("gpudeps: the CMake modules are not installed with this copy; it looked in " +
                   real_path(join_path(own_folder, GPUDEPS_MODULES_FROM_PROGRAM)));
  return 1;
}

}  // namespace gpudeps
