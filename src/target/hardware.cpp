#include "target/hardware.h"

#include <fmt/format.h>

#include "fs/paths.h"
#include "target/container.h"
#include "target/subprocess.h"

namespace gpudeps {
namespace {

constexpr std::chrono::seconds nvidia_smi_time_limit(5);

/// 9.0.10 is gfx90a: the last two are hexadecimal digits.
Gpu amd_gpu(const Version& target) {
  constexpr std::string_view digits = "0123456789abcdef";
  return {0, "gfx" + std::to_string(target[0]) + digits[target[1] % 16] + digits[target[2] % 16]};
}

std::vector<Gpu> architectures_of(const std::vector<Device>& devices) {
  std::vector<Gpu> gpus;
  for (const Device& device : devices) {
    if (device.gpu != Gpu{}) add_once(gpus, device.gpu);
  }
  return gpus;
}

/// The variables that choose among a maker's GPUs. Each counts those that the one before it leaves.
std::vector<std::pair<std::string, ListReader>> choosers(const Machine& machine, bool is_nvidia) {
  if (is_nvidia) return {{"CUDA_VISIBLE_DEVICES", ListReader::cuda}};
  const bool has_own = machine.environment.contains("HIP_VISIBLE_DEVICES");
  return {{"ROCR_VISIBLE_DEVICES", ListReader::rocr},
          {has_own ? "HIP_VISIBLE_DEVICES" : "CUDA_VISIBLE_DEVICES", ListReader::hip}};
}

/// The UUID of a MIG instance does not tell which GPU it is a part of, and the kernel's files can lack a GPU's own.
bool is_beyond_telling(const std::vector<Device>& devices, const std::string& list) {
  const auto lacks_uuid = [](const Device& device) { return device.uuid.empty() || has(device.uuid, "?"); };
  return has(lower(list), "mig-") || (has(lower(list), "gpu-") && std::ranges::any_of(devices, lacks_uuid));
}

}  // namespace

std::optional<Driver> Driver::parse(std::string_view text, const std::string& source) {
  text = trim(text);
  const auto version = Version::parse(text);
  if (!version || (*version)[0] < 100 || (*version)[0] > 999) return std::nullopt;
  return Driver{std::string(text), (*version)[0], source};
}

std::optional<Driver> Driver::of_libcuda(const std::string& path) {
  constexpr std::string_view stem = "libcuda.so.";
  const std::string real = real_path(path);
  return name_of(real).starts_with(stem) ? parse(name_of(real).substr(stem.size()), real) : std::nullopt;
}

std::optional<Driver> Hardware::kernel_driver() {
  for (const char* source : {"/proc/driver/nvidia/version", "/sys/module/nvidia/version"}) {
    const std::string first_line = split(read_text(machine_.system_path(source)).value_or(""), "\n")[0];
    for (const std::string& word : words(first_line)) {
      if (auto driver = Driver::parse(word, source); driver && has(word, ".")) return driver;
    }
  }
  return nvidia_smi().empty() ? std::nullopt : Driver::parse(nvidia_smi()[0][1], "nvidia-smi");
}

const std::vector<Strings>& Hardware::nvidia_smi() {
  if (nvidia_smi_) return *nvidia_smi_;
  auto& rows = nvidia_smi_.emplace();
  const auto program = machine_.find_program("nvidia-smi");
  if (!program) return rows;
  const auto output =
      output_of(machine_, {*program, "--query-gpu=compute_cap,driver_version,uuid", "--format=csv,noheader"},
                nvidia_smi_time_limit);
  if (!output) {
    obstacles_.push_back("nvidia-smi did not answer within " + std::to_string(nvidia_smi_time_limit.count()) + " s");
    return rows;
  }
  for_each_line(*output, [&](std::string_view line) {
    Strings fields = split(line, ",");
    fields.resize(3);
    for (std::string& field : fields) field = std::string(trim(field));
    if (Version::parse(fields[0]) || Version::parse(fields[1])) rows.push_back(fields);
  });
  if (rows.empty() && !trim(*output).empty()) {
    obstacles_.push_back("nvidia-smi says: " + words(trim(*output), "\r\n")[0].substr(0, 200));
  }
  return rows;
}

bool Hardware::has_card(bool is_nvidia) const {
  if (is_nvidia) {
    return !pci_cards(machine_, true).empty() || !nvidia_cards(machine_).empty() || is_jetson(machine_) ||
           (is_wsl(machine_) && is_present(machine_.system_path("/usr/lib/wsl/lib/libcuda.so.1")));
  }
  // The topology tells a display chip more surely than a PCI id does, but it lacks a card that amdgpu does not hold.
  const std::vector<KfdNode> nodes = kfd_nodes(machine_);
  const auto computes = [](const KfdNode& node) { return node.target && !node.is_display_chip(); };
  return std::ranges::any_of(nodes, computes) ||
         std::ssize(pci_cards(machine_, false)) > std::ranges::count_if(nodes, &KfdNode::is_display_chip);
}

std::vector<Device> Hardware::nvidia_devices() {
  std::vector<Device> devices;
  for (const Strings& row : nvidia_smi()) {
    devices.push_back({has(row[0], ".") ? Gpu::parse(row[0]).value_or(Gpu{}) : Gpu{}, row[2]});
  }
  if (!devices.empty()) return devices;
  // The kernel's files tell no architecture. On a host, a node that is absent may yet be made.
  const bool is_host = container_of(machine_) == Container::none;
  for (const NvidiaCard& card : nvidia_cards(machine_)) {
    if (refusal_of(card.node) == 0 || (is_host && !is_present(card.node))) devices.push_back({{}, card.uuid});
  }
  return devices;
}

Hardware::Selection Hardware::select(bool is_nvidia) {
  std::vector<Device> devices = is_nvidia ? nvidia_devices() : amd_devices();
  for (const auto& [variable, reader] : choosers(machine_, is_nvidia)) {
    if (!machine_.environment.contains(variable)) continue;
    const std::string list = machine_.get(variable);
    if (asks_for_no_device(list) && (!devices.empty() || has_card(is_nvidia))) {
      return {{}, Barrier{Barrier::Kind::hidden_on_purpose, variable}};
    }
    if (devices.empty() || (is_nvidia && is_beyond_telling(devices, list))) continue;
    const std::string count = std::to_string(devices.size());
    devices = visible_devices(devices, list, reader);
    if (!devices.empty()) continue;
    const auto kind = is_job_without_gpus(machine_) ? Barrier::Kind::job_has_none : Barrier::Kind::names_no_gpu;
    return {{}, Barrier{kind, variable, count}};
  }
  return {devices};
}

std::optional<Barrier> Hardware::barrier(bool is_nvidia, bool has_libcuda) {
  // This runs nvidia-smi, which loads what loads on demand, before the kernel's files are read.
  auto by_variable = select(is_nvidia).barrier;
  if (by_variable && by_variable->is_meant()) return by_variable;
  const auto by_kernel =
      is_nvidia ? nvidia_barrier(machine_, {has_libcuda, nvidia_smi().empty() && machine_.find_program("nvidia-smi")})
                : amd_barrier(machine_);
  return by_kernel ? by_kernel : by_variable;
}

std::vector<Gpu> Hardware::gpus(bool is_nvidia) {
  const std::vector<Gpu> visible = architectures_of(devices(is_nvidia));
  if (is_nvidia && !visible.empty() && visible.size() < architectures_of(nvidia_devices()).size() &&
      !has(lower(machine_.get("CUDA_VISIBLE_DEVICES")), "gpu-") && machine_.get("CUDA_DEVICE_ORDER") != "PCI_BUS_ID") {
    add_once(obstacles_,
             "CUDA_VISIBLE_DEVICES was read in the order of nvidia-smi, but CUDA counts the fastest GPU first unless "
             "CUDA_DEVICE_ORDER is PCI_BUS_ID");
  }
  return visible;
}

std::optional<Version> Hardware::forced_target(uint64_t node) {
  const std::string for_all = "HSA_OVERRIDE_GFX_VERSION";
  for (const std::string& variable : {for_all + "_" + std::to_string(node), for_all}) {
    if (!machine_.environment.contains(variable)) continue;
    // The runtime reads it with sscanf, which passes over blanks before a number but not after.
    const std::string value = machine_.get(variable);
    const auto target = Version::parse(value.substr(std::min(value.find_first_not_of(" \t"), value.size())));
    if (target && target->size() == 3 && (*target)[0] <= 63 && (*target)[1] <= 255 && (*target)[2] <= 255)
      return target;
    add_once(invalid_variables_, variable);
    break;
  }
  return std::nullopt;
}

std::vector<Device> Hardware::amd_devices() {
  std::vector<Device> devices;
  // The runtime numbers only the nodes that this process may use, CPUs among them.
  uint64_t number = 0;
  for (const KfdNode& node : kfd_nodes(machine_)) {
    if (node.is_hidden || (!node.render_node.empty() && is_withheld(node.render_node))) continue;
    if (node.target) {
      const Version target = forced_target(number).value_or(*node.target);
      devices.push_back({amd_gpu(target), node.uuid, target[0] != (*node.target)[0]});
    }
    ++number;
  }
  return devices;
}

}  // namespace gpudeps
