#include "target/cards.h"

#include <fmt/format.h>

#include "fs/paths.h"

namespace gpudeps {
namespace {

uint64_t pci_number(const std::string& folder, std::string_view name) {
  const std::string text = read_text(join_path(folder, name)).value_or("");
  return text.starts_with("0x") ? to_number(trim(text).substr(2), 16).value_or(0) : 0;
}

/// The ids of Ryzen's chips lie below those of cards, and those of older APUs above. Ryzen AI Max is bought to compute.
bool is_amd_display_chip(const Card& card) {
  constexpr uint64_t ryzen_ai_max = 0x1586;
  return card.module == "radeon" || ((card.model < 0x2000 || card.model >= 0x9000) && card.model != ryzen_ai_max);
}

}  // namespace

std::string field_of(std::string_view text, std::string_view name) {
  std::string value;
  for_each_line(text, [&](std::string_view line) {
    if (line.size() > name.size() && line.starts_with(name) && has(": ", line.substr(name.size(), 1))) {
      value = trim(line.substr(name.size() + 1));
    }
  });
  return value;
}

std::string system_text(const Machine& machine, std::string_view path) {
  return std::string(trim(read_text(machine.system_path(path)).value_or("")));
}

std::vector<Card> pci_cards(const Machine& machine, bool is_nvidia) {
  const std::string bus = machine.system_path("/sys/bus/pci/devices");
  std::vector<Card> cards;
  for (const std::string& address : names_in(bus)) {
    const std::string folder = join_path(bus, address);
    if (pci_number(folder, "vendor") != (is_nvidia ? 0x10deU : 0x1002U)) continue;
    // Display controllers, and accelerators as Instinct's are. NVSwitches and a card's audio have the same vendor.
    const uint64_t kind = pci_number(folder, "class") >> 16U;
    if (kind != 0x03 && (is_nvidia || kind != 0x12)) continue;
    const auto driver = file_system().link_target(folder + "/driver");
    const Card card{folder, pci_number(folder, "device"), driver ? name_of(*driver) : ""};
    if (is_nvidia || !is_amd_display_chip(card)) cards.push_back(card);
  }
  return cards;
}

std::vector<NvidiaCard> nvidia_cards(const Machine& machine) {
  const std::string folder = "/proc/driver/nvidia/gpus";
  std::vector<NvidiaCard> cards;
  for (const std::string& address : names_in(machine.system_path(folder))) {
    const std::string text = system_text(machine, fmt::format("{}/{}/information", folder, address));
    const std::string minor = field_of(text, "Device Minor");
    if (!to_number(minor) || field_of(text, "GPU Excluded") == "Yes") continue;
    cards.push_back({field_of(text, "Model"), field_of(text, "GPU UUID"), machine.system_path("/dev/nvidia" + minor)});
  }
  return cards;
}

bool KfdNode::is_display_chip() const {
  const Strings chips = words("9.0.2 9.0.9 9.0.12 10.3.3 10.3.5 10.3.6 10.3.7 11.0.3 11.5.0 11.5.2 11.5.3");
  return target && contains(chips, target->text());
}

std::vector<KfdNode> kfd_nodes(const Machine& machine) {
  const std::string folder = "/sys/class/kfd/kfd/topology/nodes";
  std::vector<KfdNode> nodes;
  for (const std::string& name : names_in(machine.system_path(folder))) {
    const auto number = to_number(name);
    if (!number) continue;
    const std::string text = system_text(machine, fmt::format("{}/{}/properties", folder, name));
    const auto property = [&](std::string_view key) { return to_number(field_of(text, key)).value_or(0); };
    KfdNode& node = nodes.emplace_back(KfdNode{*number, text.empty()});
    if (const auto code = static_cast<unsigned>(property("gfx_target_version")); code != 0) {
      node.target = Version{code / 10000 % 100, code / 100 % 100, code % 100};
    }
    if (const uint64_t id = property("unique_id"); id != 0) node.uuid = fmt::format("GPU-{:016x}", id);
    if (const uint64_t minor = property("drm_render_minor"); minor != 0) {
      node.render_node = machine.system_path(fmt::format("/dev/dri/renderD{}", minor));
    }
  }
  std::ranges::sort(nodes, {}, &KfdNode::number);
  return nodes;
}

bool is_wsl(const Machine& machine) {
  return is_present(machine.system_path("/dev/dxg")) ||
         has(lower(system_text(machine, "/proc/sys/kernel/osrelease")), "microsoft");
}

bool is_jetson(const Machine& machine) {
  return is_present(machine.system_path("/etc/nv_tegra_release")) ||
         has(system_text(machine, "/sys/devices/soc0/family"), "Tegra");
}

}  // namespace gpudeps
