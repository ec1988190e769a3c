// Files that an image holds as empty placeholders, for NVIDIA's container runtime to mount the host's over them.
#include "target/container.h"

#include "fixes/owner.h"
#include "fs/paths.h"
#include "target/cards.h"

namespace gpudeps {
namespace {

class ContainerHost : public Owner {
 public:
  explicit ContainerHost(std::string option) : option_(std::move(option)) {}

  Fix repair() const override {
    return advice("the host mounts this file: start the container with NVIDIA's runtime, as in docker run " + option_);
  }
  Fix upgrade(const Upgrade& /*wanted*/) const override { return repair(); }

 private:
  std::string option_;
};

}  // namespace

std::unique_ptr<Owner> container_host_owner(Environments& environments, const std::string& path) {
  if (file_size(path) != 0U || !is_below(real_path(path), environments.machine.system_path("/usr"))) return nullptr;
  if (is_jetson(environments.machine)) return std::make_unique<ContainerHost>("--runtime nvidia");
  const bool is_driver = name_of(path).starts_with("libcuda.so") || name_of(path).starts_with("libnvidia-");
  const bool is_container = container_of(environments.machine) != Container::none;
  return is_driver && is_container ? std::make_unique<ContainerHost>("--gpus all") : nullptr;
}

}  // namespace gpudeps
