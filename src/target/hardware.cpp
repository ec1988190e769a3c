#include "target/hardware.h"

#include <fmt/format.h>

#include <set>

#include "fs/paths.h"
#include "target/subprocess.h"

namespace gpudeps {
namespace {

constexpr std::chrono::seconds nvidia_smi_time_limit(5);

/// 9.0.10 is gfx90a: the last two are hexadecimal digits.
Gpu amd_gpu(const Version& target) {
  constexpr std::string_view digits = "0123456789abcdef";
  return {0, "gfx" + std::to_string(target[0]) + digits[target[1] % 16] + digits[target[2] % 16]};
}

uint64_t kfd_property(const std::string& properties, std::string_view name) {
  const Strings fields = words(properties);
  const auto key = std::ranges::find(fields, name);
  return fields.end() - key < 2 ? 0 : to_number(*(key + 1)).value_or(0);
}

std::vector<Gpu> architectures_of(const std::vector<Device>& devices) {
  std::vector<Gpu> gpus;
  for (const Device& device : devices) add_once(gpus, device.gpu);
  return gpus;
}

}  // namespace

std::optional<Driver> Driver::parse(std::string_view text, const std::string& source) {
  text = trim(text);
  const auto version = Version::parse(text);
  if (!version || (*version)[0] < 100) return std::nullopt;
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

std::vector<Device> Hardware::leave_visible(const std::vector<Device>& devices, const std::string& variable) {
  if (devices.empty() || !machine_.environment.contains(variable)) return devices;
  std::vector<Device> visible = visible_devices(devices, machine_.get(variable));
  if (visible.empty()) add_once(obstacles_, variable + " hides every GPU");
  return visible;
}

std::vector<Gpu> Hardware::nvidia_gpus() {
  std::vector<Device> devices;
  for (const Strings& row : nvidia_smi()) {
    if (const auto gpu = Gpu::parse(row[0]); gpu && has(row[0], ".")) devices.push_back({*gpu, row[2]});
  }
  const std::string list = lower(machine_.get("CUDA_VISIBLE_DEVICES"));
  // The UUID of a MIG instance does not tell which GPU it is a part of.
  if (has(list, "mig-")) return architectures_of(devices);
  const std::vector<Gpu> visible = architectures_of(leave_visible(devices, "CUDA_VISIBLE_DEVICES"));
  if (!visible.empty() && visible.size() < architectures_of(devices).size() && !has(list, "gpu-") &&
      machine_.get("CUDA_DEVICE_ORDER") != "PCI_BUS_ID") {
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
    const auto target = Version::parse(machine_.get(variable));
    if (target && target->size() == 3 && (*target)[0] <= 63 && (*target)[1] <= 255 && (*target)[2] <= 255)
      return target;
    add_once(invalid_variables_, variable);
    break;
  }
  return std::nullopt;
}

std::vector<Gpu> Hardware::amd_gpus() {
  const std::string folder = machine_.system_path("/sys/class/kfd/kfd/topology/nodes");
  std::set<uint64_t> nodes;
  for (const std::string& name : names_in(folder)) {
    if (const auto node = to_number(name)) nodes.insert(*node);
  }
  std::vector<Device> devices;
  for (const uint64_t node : nodes) {
    const std::string properties = read_text(fmt::format("{}/{}/properties", folder, node)).value_or("");
    if (properties.empty()) add_once(obstacles_, fmt::format("the AMD device {} is hidden from this process", node));
    const auto code = static_cast<unsigned>(kfd_property(properties, "gfx_target_version"));
    if (code == 0) continue;  // a CPU
    const uint64_t id = kfd_property(properties, "unique_id");
    devices.push_back({amd_gpu(forced_target(node).value_or(Version{code / 10000 % 100, code / 100 % 100, code % 100})),
                       id == 0 ? "" : fmt::format("GPU-{:016x}", id)});
  }
  // HIP chooses among those that the runtime below it leaves.
  devices = leave_visible(devices, "ROCR_VISIBLE_DEVICES");
  for (const char* variable : {"HIP_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES"}) {
    if (!machine_.get(variable).empty()) return architectures_of(leave_visible(devices, variable));
  }
  return architectures_of(devices);
}

}  // namespace gpudeps
