#include "command/sandbox.h"
#include "support/samples.h"
#include "util/quoting.h"

namespace gpudeps::testing {
namespace {

class GpusAndDrivers : public Sandbox {
 protected:
  void amd_node(int number, const std::string& properties) {
    write("sys/class/kfd/kfd/topology/nodes/" + std::to_string(number) + "/properties", properties);
  }
  void install(const std::string& library, const std::string& version, const std::string& section,
               const std::string& code, const std::string& cuda = "12.8") {
    const std::string folder = fake(library, version, "a", {"NAMES=wheel", "CUDA=" + cuda});
    const std::string file = glob_below(folder, library == "cudnn" ? "libcudnn_ops.*" : "lib*").at(0);
    ASSERT_EQ(shell("objcopy --add-section " + section + "=" + write("code", code) + " " + file).status, 0);
  }
  Strings for_gpu(const std::string& gpu) { return alarms({"--gpu", gpu, "a"}); }
  const Strings no_code{"error:no-gpu-code"};
  const Strings too_old{"error:driver-too-old"};
};

TEST_F(GpusAndDrivers, CudasRulesOfCompatibilityApply) {
  install("nccl", "3.26.2", ".nv_fatbin", fatbin({"sm_80", "sm_90a", "sm_103f", "compute_110a", "compute_120"}));
  for (const char* gpu : {"sm_80", "SM_89", "9.0", "sm_90a", "sm_107", "sm_110", "sm_101", "sm_121", "130"})
    EXPECT_THAT(for_gpu(gpu), IsEmpty()) << gpu;
  for (const char* gpu : {"sm_75", "sm_91", "sm_100", "sm_111"}) EXPECT_EQ(for_gpu(gpu), no_code) << gpu;
  EXPECT_THAT(for_gpu("gfx90a"), IsEmpty());
  EXPECT_THAT(only_alarm("no-gpu-code", {"--gpu", "sm_70", "--gpu", "sm_75", "--gpu", "sm_80", "a"})["message"],
              HasSubstr("sm_70 and sm_75 can"));
}

TEST_F(GpusAndDrivers, TegraChipsRunOnlyTheirOwnSass) {
  install("nccl", "3.26.2", ".nv_fatbin", fatbin({"sm_50", "sm_61", "sm_70", "sm_80", "sm_100"}));
  for (const char* gpu : {"sm_52", "sm_75", "sm_89", "sm_103"}) EXPECT_THAT(for_gpu(gpu), IsEmpty()) << gpu;
  for (const char* gpu : {"sm_53", "sm_62", "sm_72", "sm_87", "sm_101"}) EXPECT_EQ(for_gpu(gpu), no_code) << gpu;
  remove("a");
  install("nccl", "3.26.2", ".nv_fatbin", fatbin({"sm_87", "sm_101"}));
  for (const char* gpu : {"sm_87", "sm_101", "sm_110"}) EXPECT_THAT(for_gpu(gpu), IsEmpty()) << gpu;
  for (const char* gpu : {"sm_89", "sm_103"}) EXPECT_EQ(for_gpu(gpu), no_code) << gpu;
  remove("a");
  install("nccl", "3.26.2", ".nv_fatbin", fatbin({"sm_80", "sm_100"}), "13.2");
  EXPECT_THAT(for_gpu("sm_87"), IsEmpty());
  EXPECT_EQ(for_gpu("sm_101"), no_code);
}

TEST_F(GpusAndDrivers, AFrameworkAndItsExtensionsNeedCodeOfTheirOwn) {
  const std::string site = venv("a");
  const std::string runtime = shared(system_folder + "/libcudart.so.12", {});
  distribution(site, "torch", "2.5.1");
  const std::string library =
      with_code(shared(site + "/torch/lib/libtorch_cuda.so", {}, runtime), {"sm_75", "sm_80", "sm_90"});
  with_code(shared(site + "/torch/lib/libother.so", {}, runtime), {"compute_50"});
  shared(site + "/torch/_C.so", {}, library + rpath("$ORIGIN/lib"));
  with_code(shared(site + "/hopper_only/_C.so", {}, runtime), {"sm_90a"});
  with_code(shared(site + "/serving/_C.so", {}, runtime), {"sm_75", "compute_80"});
  with_code(shared(site + "/serving/_attention.so", {}, runtime), {"sm_80"});
  for (const char* gpu : {"sm_75", "sm_90"}) EXPECT_THAT(for_gpu(gpu), IsEmpty()) << gpu;
  EXPECT_THAT(only_alarm("no-gpu-code", {"--gpu", "sm_120", "a"}).dump(),
              AllOf(HasSubstr("torch 2.5.1 has no"), HasSubstr(library)));
  with_code(shared(site + "/stale/_C.so", {}, runtime), {"sm_80"});
  EXPECT_THAT(only_alarm("no-gpu-code", {"--gpu", "sm_90", "a"})["message"], StartsWith("stale has no"));
}

TEST_F(GpusAndDrivers, AProgramWithOnlyTheRuntimeIsJudgedToo) {
  with_code(program("a", {}, shared(system_folder + "/libcudart.so.12", {})), {"sm_90"});
  EXPECT_THAT(for_gpu("sm_90"), IsEmpty());
  EXPECT_EQ(for_gpu("sm_80"), no_code);
}

TEST_F(GpusAndDrivers, LaterGenericTargetsAndSpirvCoverTheirGpus) {
  install("rccl", "2.22.3", ".hip_fatbin", hip_bundle({"gfx11-generic", "gfx12-5-generic"}));
  for (const char* gpu : {"gfx1154", "gfx1251"}) EXPECT_THAT(for_gpu(gpu), IsEmpty()) << gpu;
  for (const char* gpu : {"gfx1170", "gfx1201"}) EXPECT_EQ(for_gpu(gpu), no_code) << gpu;
  remove("a");
  install("rccl", "2.22.3", ".hip_fatbin", hip_bundle({"gfx942", "amdgcnspirv"}));
  EXPECT_THAT(for_gpu("gfx1170"), IsEmpty());
}

TEST_F(GpusAndDrivers, AnAmdGpuThatAVariableHidesIsLeftOut) {
  install("rccl", "2.22.3", ".hip_fatbin", hip_bundle({"gfx1100"}));
  amd_node(0, "gfx_target_version 0\n");
  amd_node(2, "gfx_target_version 110000\nunique_id 171\n");
  amd_node(10, "gfx_target_version 100306\n");
  for (const char* list : {"0", "gpu-00000000000000AB", "0,7,1", "0,0,1", ""}) {
    set("ROCR_VISIBLE_DEVICES", list);
    EXPECT_THAT(alarms({"a"}), IsEmpty()) << list;
  }
  set("ROCR_VISIBLE_DEVICES", "1, 0");
  EXPECT_EQ(alarms({"a"}), no_code);
  set("CUDA_VISIBLE_DEVICES", "1");
  EXPECT_THAT(alarms({"a"}), IsEmpty());
  set("HIP_VISIBLE_DEVICES", "0");
  EXPECT_EQ(alarms({"a"}), no_code);
}

TEST_F(GpusAndDrivers, AnNvidiaGpuThatAVariableHidesIsLeftOut) {
  install("nccl", "3.26.2", ".nv_fatbin", fatbin({"sm_80"}));
  script("bin/nvidia-smi", "echo '8.6, 580.65.06, GPU-aa11'; echo '6.1, 580.65.06, GPU-bb22'");
  for (const char* list : {"0", "GPU-aa", "0,-1,1", ""}) {
    set("CUDA_VISIBLE_DEVICES", list);
    EXPECT_THAT(alarms({"a"}), IsEmpty()) << list;
  }
  for (const char* list : {"1", "GPU-aa,GPU-bb22", "MIG-cc33"}) {
    set("CUDA_VISIBLE_DEVICES", list);
    EXPECT_EQ(alarms({"a"}), no_code) << list;
  }
  set("CUDA_VISIBLE_DEVICES", "0");
  EXPECT_THAT(gpudeps({"doctor", "a", "--verbose"}).out, HasSubstr("CUDA_DEVICE_ORDER"));
  set("CUDA_DEVICE_ORDER", "PCI_BUS_ID");
  EXPECT_THAT(report({"doctor", "a"})["findings"], IsEmpty());
}

TEST_F(GpusAndDrivers, AnOverrideThatRocmRefusesIsAnError) {
  install("rccl", "2.22.3", ".hip_fatbin", hip_bundle({"gfx1100"}));
  amd_node(1, "gfx_target_version 110000\n");
  set("HSA_OVERRIDE_GFX_VERSION", "11.0");
  EXPECT_EQ(only_alarm("invalid-variable", {"a"})["fix"], "export HSA_OVERRIDE_GFX_VERSION=11.0.0");
  for (const char* value : {"", "gfx1100", "11.0.0.0", "110.0.0"}) {
    set("HSA_OVERRIDE_GFX_VERSION", value);
    EXPECT_EQ(only_alarm("invalid-variable", {"a"})["fix"], "unset HSA_OVERRIDE_GFX_VERSION") << value;
  }
  EXPECT_THAT(for_gpu("gfx1100"), IsEmpty());
  amd_node(0, "gfx_target_version 0\n");
  set("HSA_OVERRIDE_GFX_VERSION_1", "11.0.0");
  EXPECT_THAT(alarms({"a"}), IsEmpty());
}

TEST_F(GpusAndDrivers, BeforeCuda11EachMinorHasAFloorOfItsOwn) {
  fake("nccl", "3.7.8", "a", {"CUDA=10.2"});
  for (const char* driver : {"418.39", "440.31"}) EXPECT_EQ(alarms({"a", "--driver", driver}), too_old) << driver;
  for (const char* driver : {"440.33.01", "440", "450.10"})
    EXPECT_THAT(alarms({"a", "--driver", driver}), IsEmpty()) << driver;
}

TEST_F(GpusAndDrivers, AnInterruptEndsNvidiaSmiToo) {
  fake("nccl", "3.26.2", "a");
  // It interrupts the command itself, and holds the pipe open for as long as it lives.
  script("bin/nvidia-smi", "kill -TERM $PPID; sleep 3; echo survived >&3");
  const Outcome outcome = shell("{ " + shell_word(GPUDEPS_PROGRAM) + " doctor a; echo $?; } 3>&1 | cat");
  EXPECT_EQ(outcome.out, "143\n");
}

TEST_F(GpusAndDrivers, CudnnIsJudgedByItsOpsPartAndAFileWithoutCodeNotAtAll) {
  fake("cudnn", "10.1.0", "a");
  EXPECT_THAT(for_gpu("sm_70"), IsEmpty());
  remove("a");
  install("cudnn", "10.1.0", ".nv_fatbin", fatbin({"sm_75"}));
  EXPECT_EQ(for_gpu("sm_70"), no_code);
  EXPECT_THAT(for_gpu("sm_75"), IsEmpty());
}

TEST_F(GpusAndDrivers, AmdsTargetsMatchByProcessorFamilyAndFeatures) {
  install("rccl", "2.22.3", ".hip_fatbin", hip_bundle({"gfx90a:xnack-", "gfx11-generic"}));
  for (const char* gpu : {"gfx90a", "gfx90a:sramecc+:xnack-", "gfx1151", "sm_90"})
    EXPECT_THAT(for_gpu(gpu), IsEmpty()) << gpu;
  for (const char* gpu : {"gfx908", "gfx90a:xnack+", "gfx1200"}) EXPECT_EQ(for_gpu(gpu), no_code) << gpu;
}

TEST_F(GpusAndDrivers, AMissingKpackFileIsMissingCode) {
  install("rccl", "2.30.4", ".rocm_kpack_ref", kpack_reference("../.kpack/rccl_lib_@GFXARCH@.kpack"));
  EXPECT_THAT(only_alarm("no-gpu-code", {"--gpu", "gfx942", "a"})["fix"], HasSubstr("rocm-sdk-device-gfx942"));
  write("a/.kpack/rccl_lib_gfx942.kpack", "KPAK");
  EXPECT_THAT(for_gpu("gfx942"), IsEmpty());
}

TEST_F(GpusAndDrivers, AmdGpusComeFromSysUnlessTheEnvironmentOverridesThem) {
  install("rccl", "2.22.3", ".hip_fatbin", hip_bundle({"gfx1030"}));
  write("sys/class/kfd/kfd/topology/nodes/0/properties", "cpu_cores_count 8\ngfx_target_version 0\n");
  write("sys/class/kfd/kfd/topology/nodes/1/properties", "simd_count 440\ngfx_target_version 90010\n");
  EXPECT_THAT(only_alarm("no-gpu-code", {"a"})["message"], HasSubstr("gfx90a"));
  set("HSA_OVERRIDE_GFX_VERSION", "10.3.0");
  EXPECT_THAT(diagnosis({"a"}), ElementsAre("note:invalid-variable")) << "that is of another generation";
}

TEST_F(GpusAndDrivers, TheDriverMustReachTheFloorOfTheCudaMajor) {
  fake("nccl", "3.28.9", "a", {"CUDA=13.1"});
  fake("cudnn", "10.1.0", "a");
  EXPECT_THAT(alarms({"a", "--driver", "580.65.06"}), IsEmpty());
  EXPECT_THAT(only_problem({"a", "--driver", "470.82"})["message"], HasSubstr("driver 580 or later"));
}

TEST_F(GpusAndDrivers, TheDriverComesFromTheLibraryThatWillLoadBeforeTheKernel) {
  fake("nccl", "3.28.9", "a", {"CUDA=13.0"});
  write("sys/module/nvidia/version", "535.104.05\n");
  EXPECT_EQ(alarms({"a"}), too_old);
  for (const std::string line : {"UNIX x86_64 Kernel Module  550.135  Wed Nov 13",
                                 "UNIX Open Kernel Module for x86_64  550.135  Release Build"}) {
    write("proc/driver/nvidia/version", "NVRM version: NVIDIA " + line + "\nGCC version:  gcc version 120.2.0\n");
    EXPECT_EQ(report({"list"})["driver"], "550.135");
  }
  set("LD_LIBRARY_PATH", parent_of(shared("stubs/libcuda.so.1", {})));
  EXPECT_EQ(alarms({"a"}), too_old);
  shared("compat/libcuda.so.580.65.06", {}, "-Wl,-soname,libcuda.so.1");
  set("LD_LIBRARY_PATH", parent_of(link("compat/libcuda.so.1", "libcuda.so.580.65.06")));
  EXPECT_THAT(alarms({"a"}), IsEmpty());
  EXPECT_EQ(report({"list"})["driver"], "580.65.06");
}

TEST_F(GpusAndDrivers, NvidiaSmiTellsTheGpusAndItsFailureIsOnlyANote) {
  install("nccl", "3.26.2", ".nv_fatbin", fatbin({"sm_80"}));
  script("bin/nvidia-smi", "echo '8.6, 470.82.01'; echo '12.0, 470.82.01'");
  EXPECT_THAT(alarms({"a"}), UnorderedElementsAre(no_code[0], too_old[0], too_old[0]));
  EXPECT_THAT(alarms({"a", "--gpu", "sm_80", "--driver", "550"}), IsEmpty());
  script("bin/nvidia-smi",
         "echo 'Failed to initialize NVML: Driver/library version mismatch'; echo 'NVML library version: 535.104'; "
         "exit 18");
  EXPECT_THAT(gpudeps({"doctor", "a"}).out, AllOf(StartsWith("note[unknown-hardware]"), HasSubstr("version mismatch")));
  script("bin/nvidia-smi", "exec /bin/sleep 600");
  EXPECT_THAT(gpudeps({"doctor", "a"}).out, AllOf(StartsWith("note[unknown-hardware]"), HasSubstr("did not answer")));
}

}  // namespace
}  // namespace gpudeps::testing
