#include "rules/barriers.h"

#include <sys/stat.h>

#include "target/container.h"
#include "util/quoting.h"

namespace gpudeps {
namespace {

/// The runtime opens it by name, so a launch need not show it.
bool finds_libcuda(Host& host, const Launch& launch) {
  const auto has_it = [](const std::string& folder) { return is_file(join_path(folder, driver_library)); };
  return std::ranges::any_of(launch.folders, has_it) || Process(host, launch.cpu).locate(driver_library, 0);
}

std::string how_to_pass_gpus(Container container, bool is_nvidia) {
  if (container == Container::kubernetes) {
    return fmt::format("give the pod {}.com/gpu: 1 under resources.limits", is_nvidia ? "nvidia" : "amd");
  }
  const std::string start = "start the container with ";
  if (container == Container::apptainer) return start + (is_nvidia ? "--nv" : "--rocm");
  if (!is_nvidia) return start + "--device /dev/kfd --device /dev/dri";
  return start + (container == Container::podman ? "--device nvidia.com/gpu=all" : "--gpus all") +
         ", which needs NVIDIA's Container Toolkit on the host";
}

std::string how_to_open(const Machine& machine, const std::string& node) {
  const FileStatus status = file_status(node).value_or(FileStatus{});
  if (status.group == 0 || (status.mode & S_IWGRP) == 0) {
    return "as root, let a group of yours read and write it: by a udev rule, or for NVIDIA's by the module's options "
           "NVreg_DeviceFileGID and NVreg_DeviceFileMode";
  }
  std::string group = std::to_string(status.group);
  const Container container = container_of(machine);
  if (container == Container::kubernetes) return "give the pod " + group + " under securityContext.supplementalGroups";
  if (container == Container::podman) return "start the container with --group-add keep-groups";
  if (container == Container::docker) return "start the container with --group-add " + group;
  for (const std::string& line : words(system_text(machine, "/etc/group"), "\n")) {
    if (const Strings fields = split(line, ":"); fields.size() > 2 && fields[2] == group) group = fields[0];
  }
  return fmt::format("run sudo usermod -aG {} $USER, and log in again", shell_word(group));
}

/// What is wrong, and its cure.
std::pair<std::string, std::string> words_for(const Machine& machine, const Barrier& barrier, bool is_nvidia) {
  using enum Barrier::Kind;
  const auto& [kind, subject, detail] = barrier;
  const Container container = container_of(machine);
  const std::string as_root = container == Container::none ? "as root, " : "as root on the host, ";
  const std::string module = is_nvidia ? "nvidia" : "amdgpu";
  const std::string unloaded = "the kernel module " + module + " is not loaded";
  const std::string setting = fmt::format("{} is '{}'", subject, machine.get(subject));
  switch (kind) {
    case kept_for_a_vm:
      return {detail + " keeps the GPU for a virtual machine", ""};
    case hidden_on_purpose:
      return {subject + " hides every GPU", ""};
    case other_module:
      return {fmt::format("the kernel module {} holds the GPU in place of {}", detail, module),
              fmt::format("{}install the driver, put 'blacklist {}' in a file in /etc/modprobe.d, rebuild the "
                          "initramfs, and reboot",
                          as_root, detail)};
    case no_module:
      return {unloaded, fmt::format("{}run modprobe {}, or install the driver if that fails{}", as_root, module,
                                    detail.empty() ? "" : "; the last that takes this GPU is " + detail)};
    case module_of_another_kernel:
      return {fmt::format("{}: it was built for another kernel than {}", unloaded, detail),
              as_root + "install this kernel's headers and run dkms autoinstall, or install its prebuilt module"};
    case secure_boot:
      return {unloaded + ", and Secure Boot may refuse it",
              as_root +
                  "run modprobe nvidia; if the key is rejected, enrol it with mokutil --import, or install your "
                  "distribution's signed modules"};
    case needs_open_module:
      return {"this GPU needs NVIDIA's open kernel module, but the proprietary one is loaded",
              as_root + "install the driver with the open modules, such as nvidia-open, and reboot"};
    case container_has_none:
      return {"this container was started without the machine's GPU: it has no " + subject,
              how_to_pass_gpus(container, is_nvidia)};
    case no_libcuda:
      return {"NVIDIA's kernel module is loaded, but the loader will not find " + subject,
              "install the driver's libraries, of the module's release; a container gets the host's by --gpus all"};
    case no_node:
      return {"the device " + subject + " does not exist",
              as_root + (is_nvidia ? "run nvidia-smi once; with nvidia-modprobe installed, any user's program makes it"
                                   : "run udevadm trigger; dmesg tells if amdgpu has refused the GPU")};
    case no_uvm:
      return {"CUDA needs the kernel module nvidia_uvm and its device " + subject + ", though nvidia-smi does not",
              as_root + "run modprobe nvidia-uvm && nvidia-modprobe -u -c=0" +
                  (container == Container::none ? "" : ", then start the container anew")};
    case closed_node:
      return {"this user may not open " + subject, how_to_open(machine, subject)};
    case denied_by_cgroup:
      return {"a device cgroup denies this process " + subject,
              container == Container::none
                  ? "run it in a job or service that is given a GPU"
                  : how_to_pass_gpus(container, is_nvidia) + "; if it once worked, starting it anew is enough"};
    case job_has_none:
      return {"this Slurm job was given no GPU", "ask for one: --gpus=1, or --gres=gpu:1"};
    case no_compute_capability:
      return {setting + ", so the container was not given CUDA",
              "start the container with -e " + subject + "=compute,utility"};
    case names_no_gpu:
      return {fmt::format("{}, which names no GPU: this process has {}, counted from 0", setting, detail),
              machine.get("SLURM_JOB_ID").empty() ? "" : "leave " + subject + " as Slurm sets it"};
  }
  return {};
}

}  // namespace

bool runs_here(const Facts& facts, const Launch& launch) {
  return !facts.target.is_described() && !launch.is_install() && launch.kind != Launch::Kind::process &&
         (launch.is_for(true) || launch.is_for(false));
}

std::optional<Finding> finding_for_barrier(Facts& facts, const Launch& launch) {
  const bool is_nvidia = launch.is_for(true);
  if (!runs_here(facts, launch) || !facts.target.has_card(is_nvidia)) return std::nullopt;
  const auto barrier = facts.target.local.barrier(is_nvidia, !is_nvidia || finds_libcuda(facts.host, launch));
  if (!barrier) return std::nullopt;
  const auto [message, cure] = words_for(facts.host.machine, *barrier, is_nvidia);
  Finding finding{&launch, {Reach::always, barrier->is_meant() ? Loss::nothing : Loss::gpu}, message, message};
  if (barrier->subject.starts_with(facts.host.machine.system_path("/sys/"))) {
    finding.details = {{"card", barrier->subject}};
  }
  if (!barrier->is_meant())
    finding.remedies = {cure.empty() ? Remedy(ShellLine{"unset " + barrier->subject}) : Advice{cure}};
  if (is_nvidia) finding.culprit.keys = {absence_key(driver_library)};
  return finding;
}

}  // namespace gpudeps
