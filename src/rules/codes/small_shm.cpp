#include "rules/barriers.h"
#include "target/container.h"
#include "trace/plugins.h"

namespace gpudeps::small_shm {
namespace {

constexpr std::string_view manual =
    R"(NCCL or RCCL will run on several GPUs with a container's default `/dev/shm` of 64 MiB. That holds
the buffers of about six connections. GPUs with peer access need none, so it may work.)";

void check(Facts& facts, Findings& findings) {
  constexpr uint64_t default_bytes = 64 << 20;
  const Machine& machine = facts.host.machine;
  const std::string folder = machine.system_path("/dev/shm");
  const uint64_t bytes = file_system().mount_of(folder).bytes;
  if (bytes == 0 || bytes > default_bytes || machine.get("NCCL_SHM_DISABLE") == "1") return;
  const char* cure = container_of(machine) == Container::kubernetes
                         ? "mount an emptyDir with medium: Memory at /dev/shm"
                         : "start the container with --shm-size=1g";
  for (const Launch& launch : facts.launches) {
    for (const Load& load : launch.stack) {
      if (!load.is_main_file() || !opens_plugins(*load.library) || !runs_here(facts, launch)) continue;
      const size_t gpus = facts.target.local.devices(is_for_cuda(*load.library)).size();
      if (gpus < 2) continue;
      const std::string message =
          fmt::format("/dev/shm has {} MiB, which {} may use up on {} GPUs", bytes >> 20, load.library->title, gpus);
      findings.add({&launch, load.stakes, folder, message, {loads_detail(load)}, {Advice{cure}}});
    }
  }
}

}  // namespace

extern const Rule rule{"small-shm", {Reach::always, Loss::assurance}, "", manual, check};

}  // namespace gpudeps::small_shm
