#include "plan/plugin_places.h"

#include <array>

#include "fs/paths.h"

namespace gpudeps {

Strings in_plugin_places(const Machine& machine, const std::string& pattern) {
  constexpr std::array prefixes{"opt/amazon/ofi-nccl", "opt/aws-ofi-nccl", "opt/aws-ofi-nccl/install",
                                "opt/amazon/efa",      "usr/local/gib",    "var/lib/tcpxo",
                                "var/lib/tcpx",        "usr/local/nvidia", "opt/hpcx*/nccl_rdma_sharp_plugin",
                                "opt/hpcx*/ucx",       "opt/hpcx*/sharp"};
  const std::array<std::string, 3> library_folders{"lib", "lib64", "lib/" + multiarch_triplet(system_cpu())};
  Strings files;
  for (const char* prefix : prefixes) {
    for (const std::string& folder : glob_below(machine.system_path("/"), prefix)) {
      for (const std::string& name : library_folders) append(files, glob_below(join_path(folder, name), pattern));
    }
  }
  return files;
}

}  // namespace gpudeps
