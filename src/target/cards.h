#pragma once

#include "catalog/version.h"
#include "target/machine.h"

/// What the kernel tells of GPUs, under /sys and /proc. A container sees the host's there too.
namespace gpudeps {

/// A GPU on the PCI bus.
struct Card {
  std::string folder;
  uint64_t model = 0;
  /// The kernel module that holds it, if one does.
  std::string module;
};

/// Without AMD's chips that only drive a display.
std::vector<Card> pci_cards(const Machine& machine, bool is_nvidia);

/// A GPU that NVIDIA's module has taken.
struct NvidiaCard {
  std::string model;
  std::string uuid;
  /// Its device node, which need not exist.
  std::string node;
};

std::vector<NvidiaCard> nvidia_cards(const Machine& machine);

/// A CPU or GPU in the topology of AMD's compute driver.
struct KfdNode {
  uint64_t number = 0;
  /// A device cgroup keeps this process from reading it, so it is a GPU of which nothing more is known.
  bool is_hidden = false;
  /// Nothing for a CPU.
  std::optional<Version> target;
  std::string uuid;
  /// Its render node, which need not exist. Empty if it names none.
  std::string render_node;

  /// Built into a Ryzen for its display, and seldom meant for computing.
  bool is_display_chip() const;
};

std::vector<KfdNode> kfd_nodes(const Machine& machine);

/// These two reach their GPU without the modules and nodes of other machines.
bool is_wsl(const Machine& machine);
bool is_jetson(const Machine& machine);

/// The value in a text of `name: value` lines, or of `name value` lines.
std::string field_of(std::string_view text, std::string_view name);
/// A small file of the system's without the blanks around it; empty if it cannot be read.
std::string system_text(const Machine& machine, std::string_view path);

}  // namespace gpudeps
