#include "target/container.h"

#include "fs/paths.h"

namespace gpudeps {

Container container_of(const Machine& machine) {
  const auto exists = [&](const char* path) { return is_present(machine.system_path(path)); };
  const auto is_set = [&](const char* variable) { return !machine.get(variable).empty(); };
  if (exists("/.singularity.d") || is_set("APPTAINER_CONTAINER")) return Container::apptainer;
  if (is_set("KUBERNETES_SERVICE_HOST")) return Container::kubernetes;
  if (exists("/run/.containerenv")) return Container::podman;
  // An image can carry this file, so it comes after the others.
  if (exists("/.dockerenv")) return Container::docker;
  return exists("/run/systemd/container") ? Container::other : Container::none;
}

}  // namespace gpudeps
