#include <fmt/format.h>
#include <sys/stat.h>

#include <cerrno>

#include "command/sandbox.h"
#include "target/hardware.h"

namespace gpudeps::testing {
namespace {

/// A machine in memory, whose user is not root.
class Access : public ::testing::Test {
 protected:
  using Kind = Barrier::Kind;

  void card(const std::string& vendor, const std::string& module, const std::string& model = "0x2684",
            const std::string& pci_class = "0x030000") {
    const std::string folder = fmt::format("/sys/bus/pci/devices/0000:0{}:00.0/", ++cards_);
    files.add_file(folder + "vendor", vendor + "\n");
    files.add_file(folder + "device", model + "\n");
    files.add_file(folder + "class", pci_class + "\n");
    if (!module.empty()) files.add_link(folder + "driver", "../../../bus/pci/drivers/" + module);
  }
  void add_nvidia_gpu(int minor) {
    card("0x10de", "nvidia");
    files.add_file(fmt::format("/proc/driver/nvidia/gpus/0000:0{}:00.0/information", cards_),
                   fmt::format("Model: \t\t NVIDIA H100\nGPU UUID: \t GPU-a{0}\nDevice Minor: \t {0}\n", minor));
    for (const char* module : {"nvidia", "nvidia_uvm"}) files.add_folder(fmt::format("/sys/module/{}", module));
    for (const char* node : {"/dev/nvidiactl", "/dev/nvidia-uvm"}) files.add_device(node);
    files.add_device(fmt::format("/dev/nvidia{}", minor));
  }
  void amd_gpu(int node, int target, const std::string& model = "0x744c") {
    card("0x1002", "amdgpu", model);
    files.add_file(topology + "0/properties", "simd_count 0\ngfx_target_version 0\ndrm_render_minor 0\n");
    files.add_file(fmt::format("{}{}/properties", topology, node),
                   fmt::format("gfx_target_version {}\ndrm_render_minor {}\n", target, 127 + node));
    files.add_device("/dev/kfd");
    files.add_device(fmt::format("/dev/dri/renderD{}", 127 + node));
  }
  void refuse(const std::string& node, int error) { files.add_device(node).refusal = error; }
  void add_helper() { files.add_file("/usr/bin/nvidia-modprobe").status.mode = 0755 | S_ISUID; }
  void set(const std::string& variable, const std::string& value) { machine.environment[variable] = value; }

  std::optional<Barrier> barrier(bool is_nvidia = true, bool has_libcuda = true) const {
    return Hardware(machine).barrier(is_nvidia, has_libcuda);
  }
  std::optional<Kind> kind(bool is_nvidia = true, bool has_libcuda = true) const {
    const auto found = barrier(is_nvidia, has_libcuda);
    return found ? std::optional(found->kind) : std::nullopt;
  }
  Strings amd_names() const {
    Strings names;
    for (const Gpu& gpu : Hardware(machine).gpus(false)) names.push_back(gpu.name());
    return names;
  }

  const std::string topology = "/sys/class/kfd/kfd/topology/nodes/";
  const std::optional<Kind> open;
  MemoryFileSystem files;
  Machine machine;

 private:
  UseFileSystem use_{files};
  int cards_ = 0;
};

TEST_F(Access, AMachineWithoutAGpuHasNoBarrier) {
  card("0x10de", "", "0x22a3", "0x068000");  // an NVSwitch
  card("0x1002", "radeon", "0x515e");        // a server's console
  files.add_file("/.dockerenv");
  set("CUDA_VISIBLE_DEVICES", "3");
  for (const bool is_nvidia : {true, false}) {
    EXPECT_FALSE(Hardware(machine).has_card(is_nvidia));
    EXPECT_EQ(kind(is_nvidia, false), open);
  }
}

TEST_F(Access, ADisplayChipIsNoCard) {
  add_nvidia_gpu(0);
  amd_gpu(1, 100306, "0x164e");
  EXPECT_TRUE(Hardware(machine).has_card(true));
  EXPECT_FALSE(Hardware(machine).has_card(false));
  files.add_file(topology + "1/properties");
  EXPECT_FALSE(Hardware(machine).has_card(false));
  card("0x1002", "", "0x74a1", "0x120000");
  EXPECT_TRUE(Hardware(machine).has_card(false));
}

TEST_F(Access, AnotherModuleMayHoldTheCard) {
  card("0x10de", "vfio-pci");
  EXPECT_EQ(kind(), Kind::kept_for_a_vm);
  card("0x10de", "nouveau");
  EXPECT_EQ(kind(), Kind::other_module);
  add_nvidia_gpu(0);
  EXPECT_EQ(kind(), open);
}

TEST_F(Access, AnAbsentModuleIsToldByItsCause) {
  card("0x10de", "", "0x1b06");
  files.add_file("/proc/sys/kernel/osrelease", "6.8.0-2\n");
  files.add_file("/lib/modules/6.8.0-2/modules.dep", "kernel/drivers/video/fbdev/nvidia/nvidiafb.ko:\n");
  add_helper();
  EXPECT_EQ(kind(), Kind::no_module);
  EXPECT_EQ(barrier().value().detail, "580");
  files.add_file("/lib/modules/6.8.0-1/modules.dep", "updates/dkms/nvidia.ko.zst:\n");
  EXPECT_EQ(kind(), Kind::module_of_another_kernel);
  files.add_file("/lib/modules/6.8.0-2/modules.dep", "updates/dkms/nvidia-tesla-470-uvm.ko:\n");
  EXPECT_EQ(kind(), open);
  EXPECT_EQ(nvidia_barrier(machine, {.has_smi_failed = true}).value().kind, Kind::no_module);
  files.add_file("/sys/firmware/efi/efivars/SecureBoot-8be4df61", std::string("\6\0\0\0\1", 5));
  EXPECT_EQ(kind(), open) << "a signed module loads on demand too";
  EXPECT_EQ(nvidia_barrier(machine, {.has_smi_failed = true}).value().kind, Kind::secure_boot);
  files.add_file("/.dockerenv");
  EXPECT_EQ(kind(), Kind::no_module);
}

TEST_F(Access, BlackwellNeedsTheOpenModule) {
  add_nvidia_gpu(0);
  files.add_file("/proc/driver/nvidia/version", "NVRM version: NVIDIA UNIX x86_64 Kernel Module  570.86.16");
  EXPECT_EQ(kind(), open);
  files.add_file("/sys/bus/pci/devices/0000:01:00.0/device", "0x2b85\n");
  EXPECT_EQ(kind(), Kind::needs_open_module);
  files.add_file("/proc/driver/nvidia/version", "NVRM version: NVIDIA UNIX Open Kernel Module for x86_64  570.86.16");
  EXPECT_EQ(kind(), open);
}

TEST_F(Access, NodesThatAreMadeOnDemandMayBeAbsent) {
  add_nvidia_gpu(0);
  files.remove("/sys/module/nvidia_uvm");
  EXPECT_EQ(kind(), Kind::no_uvm);
  files.remove("/dev");
  EXPECT_EQ(kind(), Kind::no_node);
  add_helper();
  EXPECT_EQ(kind(), open);
  files.add_file("/proc/self/status", "Name:\tgpudeps\nNoNewPrivs:\t1\n");
  EXPECT_EQ(kind(), Kind::no_node);
  machine.is_root = true;
  EXPECT_EQ(kind(), open);
  files.add_file("/proc/driver/nvidia/params", "ModifyDeviceFiles: 0\n");
  EXPECT_EQ(kind(), Kind::no_node);
  files.add_file("/run/.containerenv");
  EXPECT_EQ(kind(), Kind::container_has_none);
  set("CUDA_VISIBLE_DEVICES", "-1");
  EXPECT_EQ(kind(), Kind::hidden_on_purpose);
}

TEST_F(Access, WslAndJetsonHaveNoSuchModulesOrNodes) {
  card("0x10de", "");
  for (const char* mark : {"/dev/dxg", "/etc/nv_tegra_release"}) {
    files.add_file(mark);
    EXPECT_EQ(kind(), open) << mark;
    files.remove(mark);
  }
  EXPECT_EQ(kind(), Kind::no_module);
}

TEST_F(Access, OneOpenGpuIsEnough) {
  add_nvidia_gpu(0);
  add_nvidia_gpu(1);
  refuse("/dev/nvidia0", EPERM);
  EXPECT_EQ(kind(), open);
  refuse("/dev/nvidia1", EPERM);
  EXPECT_EQ(kind(), Kind::denied_by_cgroup);
  set("SLURM_JOB_ID", "7");
  EXPECT_EQ(kind(), Kind::job_has_none);
  refuse("/dev/nvidiactl", EACCES);
  EXPECT_EQ(kind(), Kind::closed_node);
}

TEST_F(Access, AContainerMayHaveTheNodesWithoutTheLibrary) {
  add_nvidia_gpu(0);
  set("NVIDIA_DRIVER_CAPABILITIES", "utility");
  EXPECT_EQ(kind(true, false), Kind::no_libcuda);
  files.add_file("/.dockerenv");
  EXPECT_EQ(kind(true, true), open);
  EXPECT_EQ(kind(true, false), Kind::no_compute_capability);
  files.add_folder("/.singularity.d");
  EXPECT_EQ(kind(true, false), Kind::container_has_none);
}

TEST_F(Access, AnIndexCountsTheGpusThatThisProcessMayOpen) {
  add_nvidia_gpu(0);
  add_nvidia_gpu(1);
  for (const char* list : {"1", "1,5", " 0 1", "GPU-a1", "MIG-77"}) {
    set("CUDA_VISIBLE_DEVICES", list);
    EXPECT_EQ(kind(), open) << list;
  }
  EXPECT_EQ(Hardware(machine).devices(true).size(), 2);
  set("CUDA_VISIBLE_DEVICES", "0,GPU-a1");
  EXPECT_EQ(Hardware(machine).devices(true).size(), 1);
  refuse("/dev/nvidia0", EPERM);
  for (const char* list : {"1", "1,0", "0,0", "gpu-a1", "all", "\"0\"", "GPU-a0"}) {
    set("CUDA_VISIBLE_DEVICES", list);
    EXPECT_EQ(kind(), Kind::names_no_gpu) << list;
  }
  set("SLURM_JOB_ID", "7");
  set("CUDA_VISIBLE_DEVICES", "NoDevFiles");
  EXPECT_EQ(kind(), Kind::job_has_none);
}

TEST_F(Access, AmdNeedsKfdAndOneRenderNode) {
  amd_gpu(1, 110000);
  amd_gpu(2, 90010);
  files.remove("/dev/dri/renderD128");
  EXPECT_EQ(kind(false), open);
  EXPECT_THAT(amd_names(), ElementsAre("gfx90a"));
  refuse("/dev/dri/renderD128", EACCES);
  EXPECT_EQ(kind(false), Kind::closed_node);
  files.remove("/dev/dri");
  EXPECT_EQ(kind(false), Kind::no_node);
  files.add_file("/.dockerenv");
  for (const char* node : {"1", "2"}) files.add_file(topology + node + "/properties").refusal = EPERM;
  EXPECT_EQ(kind(false), Kind::container_has_none);
  refuse("/dev/kfd", EACCES);
  EXPECT_EQ(barrier(false).value().subject, "/dev/kfd");
}

TEST_F(Access, AnAmdCardWithoutItsModule) {
  card("0x1002", "", "0x744c");
  EXPECT_EQ(kind(false), Kind::no_module);
  files.add_device("/dev/dxg");
  EXPECT_EQ(kind(false), open);
}

TEST_F(Access, RocrAndHipReadTheirListsDifferently) {
  amd_gpu(1, 110000);
  amd_gpu(2, 90010);
  set("ROCR_VISIBLE_DEVICES", "0,0,1");
  EXPECT_THAT(amd_names(), ElementsAre("gfx1100"));
  set("ROCR_VISIBLE_DEVICES", "1, 0");
  set("HIP_VISIBLE_DEVICES", "0,0,1");
  EXPECT_THAT(amd_names(), ElementsAre("gfx90a", "gfx1100"));
  set("HIP_VISIBLE_DEVICES", "0, 1");
  EXPECT_THAT(amd_names(), ElementsAre("gfx90a"));
  set("HIP_VISIBLE_DEVICES", "");
  EXPECT_EQ(kind(false), Kind::hidden_on_purpose);
  set("ROCR_VISIBLE_DEVICES", "1");
  set("HIP_VISIBLE_DEVICES", "1");
  EXPECT_EQ(barrier(false).value().subject, "HIP_VISIBLE_DEVICES");
}

TEST_F(Access, AnOverrideCountsOnlyTheNodesThatThisProcessMayUse) {
  amd_gpu(1, 110000);
  amd_gpu(2, 100301);
  refuse("/dev/dri/renderD128", EPERM);
  set("HSA_OVERRIDE_GFX_VERSION_1", " 10.3.0");
  EXPECT_THAT(amd_names(), ElementsAre("gfx1030"));
}

TEST(DriverVersion, CudasNumbersAreNoDrivers) {
  for (const char* text : {"11040", "12.4", "9020", "5806506"}) EXPECT_FALSE(Driver::parse(text, "")) << text;
  EXPECT_EQ(Driver::parse("580.65.06", "").value().branch, 580);
}

}  // namespace
}  // namespace gpudeps::testing
