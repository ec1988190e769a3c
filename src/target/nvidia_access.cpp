// NVIDIA's module and device nodes, in the order in which libcuda meets them.
#include <sys/stat.h>

#include "fs/paths.h"
#include "target/access.h"
#include "target/container.h"

namespace gpudeps {
namespace {

/// libcuda loads the modules and makes the nodes at its first call: itself as root, or else through nvidia-modprobe.
bool loads_on_demand(const Machine& machine) {
  if (container_of(machine) != Container::none) return false;
  if (machine.is_root) return true;
  const std::string path = machine.system_path("/usr/bin/nvidia-modprobe");
  const auto helper = file_status(path);
  return helper && helper->user == 0 && (helper->mode & S_ISUID) != 0 && !file_system().mount_of(path).nosuid &&
         field_of(system_text(machine, "/proc/self/status"), "NoNewPrivs") != "1";
}

bool has_module_for(const Machine& machine, const std::string& kernel) {
  const std::string modules = system_text(machine, "/lib/modules/" + kernel + "/modules.dep");
  // Debian renames the files, as in nvidia-current-uvm.ko.
  return has(modules, "/nvidia.ko") || has(modules, "/nvidia-current.ko") || has(modules, "-uvm.ko");
}

bool has_secure_boot(const Machine& machine) {
  const Strings files = glob_below(machine.system_path("/sys/firmware/efi/efivars"), "SecureBoot-*");
  // Four bytes of attributes come before the value.
  const std::string bytes = files.empty() ? "" : read_text(files[0]).value_or("");
  return bytes.size() > 4 && bytes[4] == 1;
}

/// By PCI id: Kepler, then Maxwell to Volta. Later drivers leave such a card alone, and so do not load.
std::string last_branch_for(const Card& card) {
  if (card.model >= 0x0fc6 && card.model <= 0x12ba) return "470";
  return card.model >= 0x1340 && card.model <= 0x1df6 ? "580" : "";
}

std::optional<Barrier> without_module(const Machine& machine, const Card& card, const DriverSigns& signs) {
  using enum Barrier::Kind;
  Barrier absent{no_module, card.folder, last_branch_for(card)};
  // A container's /lib/modules says nothing of the host's.
  if (container_of(machine) != Container::none) return absent;
  const std::string kernel = system_text(machine, "/proc/sys/kernel/osrelease");
  if (!has_module_for(machine, kernel)) {
    const auto has_it = [&](const std::string& other) { return has_module_for(machine, other); };
    const bool was_built = std::ranges::any_of(names_in(machine.system_path("/lib/modules")), has_it);
    return was_built ? Barrier{module_of_another_kernel, card.folder, kernel} : absent;
  }
  if (loads_on_demand(machine) && !signs.has_smi_failed) return std::nullopt;
  return has_secure_boot(machine) ? Barrier{secure_boot, card.folder} : absent;
}

bool lacks_open_module(const Machine& machine, const std::vector<Card>& cards) {
  constexpr uint64_t first_blackwell = 0x2900;
  const std::string version = system_text(machine, "/proc/driver/nvidia/version");
  return !cards.empty() && has(version, "Kernel Module") && !has(version, "Open Kernel Module") &&
         std::ranges::all_of(cards, [](const Card& card) { return card.model >= first_blackwell; });
}

std::optional<Barrier> at_gpu_nodes(const Machine& machine, const DriverSigns& signs) {
  Strings nodes = glob_below(machine.system_path("/dev"), "nvidia[0-9]*");
  if (nodes.empty()) nodes.push_back(machine.system_path("/dev/nvidia0"));
  const bool are_made = loads_on_demand(machine) && !signs.has_smi_failed &&
                        field_of(system_text(machine, "/proc/driver/nvidia/params"), "ModifyDeviceFiles") != "0";
  for (const Strings& any_of : {{machine.system_path("/dev/nvidiactl")}, nodes}) {
    auto barrier = barrier_at(machine, any_of);
    if (barrier && (barrier->kind != Barrier::Kind::no_node || !are_made)) return barrier;
  }
  return std::nullopt;
}

Barrier without_libcuda(const Machine& machine) {
  if (container_of(machine) == Container::none) return {Barrier::Kind::no_libcuda, "libcuda.so.1"};
  const std::string variable = "NVIDIA_DRIVER_CAPABILITIES";
  const Strings given = words(machine.get(variable), ", ");
  // Apptainer passes on the variables of the image, and does not heed this one.
  const bool is_to_blame = !given.empty() && !contains(given, "compute") && !contains(given, "all") &&
                           container_of(machine) != Container::apptainer;
  return is_to_blame ? Barrier{Barrier::Kind::no_compute_capability, variable}
                     : Barrier{Barrier::Kind::container_has_none, "libcuda.so.1"};
}

std::optional<Barrier> at_uvm(const Machine& machine) {
  const auto is_loaded = [&](const std::string& module) {
    return is_folder(machine.system_path("/sys/module/" + module));
  };
  const std::string node = machine.system_path("/dev/nvidia-uvm");
  if (is_present(node) && (is_loaded("nvidia_uvm") || !is_loaded("nvidia"))) return barrier_at(machine, {node});
  return loads_on_demand(machine) ? std::nullopt : std::optional(Barrier{Barrier::Kind::no_uvm, node});
}

}  // namespace

std::optional<Barrier> nvidia_barrier(const Machine& machine, const DriverSigns& signs) {
  const std::vector<Card> cards = pci_cards(machine, true);
  if ((cards.empty() && nvidia_cards(machine).empty()) || is_wsl(machine) || is_jetson(machine)) return std::nullopt;
  if (auto barrier = holder_of(cards, "nvidia")) return barrier;
  const bool is_loaded = !nvidia_cards(machine).empty() || is_folder(machine.system_path("/sys/module/nvidia")) ||
                         std::ranges::count(cards, "nvidia", &Card::module) > 0;
  if (!is_loaded) return without_module(machine, cards[0], signs);
  if (lacks_open_module(machine, cards)) return Barrier{Barrier::Kind::needs_open_module, cards[0].folder};
  if (auto barrier = at_gpu_nodes(machine, signs)) return barrier;
  return signs.has_libcuda ? at_uvm(machine) : without_libcuda(machine);
}

}  // namespace gpudeps
