#include "target/access.h"

#include <unistd.h>

#include <cerrno>

#include "fs/paths.h"
#include "target/container.h"

namespace gpudeps {

int refusal_of(const std::string& node) { return file_system().allows(node, R_OK | W_OK) ? 0 : errno; }

bool is_withheld(const std::string& node) {
  const int refusal = refusal_of(node);
  return refusal == ENOENT || refusal == EPERM;
}

bool is_job_without_gpus(const Machine& machine) {
  const auto is_set = [&](const char* variable) { return !machine.get(variable).empty(); };
  return is_set("SLURM_JOB_ID") && std::ranges::none_of(std::array{"SLURM_GPUS_ON_NODE", "SLURM_JOB_GPUS"}, is_set);
}

std::optional<Barrier> barrier_at(const Machine& machine, const Strings& nodes) {
  using enum Barrier::Kind;
  const auto first_with = [&](int refusal) { return std::ranges::find(nodes, refusal, refusal_of); };
  if (nodes.empty() || first_with(0) != nodes.end()) return std::nullopt;
  if (const auto node = first_with(EACCES); node != nodes.end()) return Barrier{closed_node, *node};
  if (const auto node = first_with(EPERM); node != nodes.end()) {
    return Barrier{is_job_without_gpus(machine) ? job_has_none : denied_by_cgroup, *node};
  }
  return Barrier{container_of(machine) == Container::none ? no_node : container_has_none, nodes[0]};
}

std::optional<Barrier> holder_of(const std::vector<Card>& cards, std::string_view module) {
  const auto is_free = [&](const Card& card) { return card.module.empty() || card.module == module; };
  if (cards.empty() || std::ranges::any_of(cards, is_free)) return std::nullopt;
  for (const Card& card : cards) {
    if (!has(card.module, "vfio") && card.module != "pci-stub") {
      return Barrier{Barrier::Kind::other_module, card.folder, card.module};
    }
  }
  return Barrier{Barrier::Kind::kept_for_a_vm, cards[0].folder, cards[0].module};
}

// The order and the meaning of each errno are those of ROCr's libhsakmt, in openclose.c and topology.c.
std::optional<Barrier> amd_barrier(const Machine& machine) {
  using enum Barrier::Kind;
  if (is_wsl(machine)) return std::nullopt;
  std::vector<KfdNode> gpus = kfd_nodes(machine);
  std::erase_if(gpus, [](const KfdNode& node) { return !node.target && !node.is_hidden; });
  if (gpus.empty()) {
    const std::vector<Card> cards = pci_cards(machine, false);
    if (cards.empty()) return std::nullopt;
    if (std::ranges::count(cards, "amdgpu", &Card::module) == 0) {
      return holder_of(cards, "amdgpu").value_or(Barrier{no_module, cards[0].folder});
    }
  }
  if (auto barrier = barrier_at(machine, {machine.system_path("/dev/kfd")})) return barrier;

  Strings render_nodes;
  for (const KfdNode& gpu : gpus) {
    if (gpu.render_node.empty()) continue;
    // One such node makes the runtime give up on all of them.
    if (refusal_of(gpu.render_node) == EACCES) return Barrier{closed_node, gpu.render_node};
    render_nodes.push_back(gpu.render_node);
  }
  if (gpus.empty() || !std::ranges::all_of(gpus, &KfdNode::is_hidden)) return barrier_at(machine, render_nodes);
  const std::string folder = machine.system_path("/dev/dri");
  if (is_job_without_gpus(machine)) return Barrier{job_has_none, folder};
  const bool is_left_out = container_of(machine) != Container::none && names_in(folder, "renderD").empty();
  return Barrier{is_left_out ? container_has_none : denied_by_cgroup, folder};
}

}  // namespace gpudeps
