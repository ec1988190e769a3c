#include "command/sandbox.h"
#include "support/samples.h"

namespace gpudeps::testing {
namespace {

class GpusAndDrivers : public Sandbox {
 protected:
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
  for (const char* gpu : {"sm_80", "SM_89", "9.0", "sm_90a", "sm_107", "sm_110", "sm_121", "130"})
    EXPECT_THAT(for_gpu(gpu), IsEmpty()) << gpu;
  for (const char* gpu : {"sm_75", "sm_91", "sm_100", "sm_111"}) EXPECT_EQ(for_gpu(gpu), no_code) << gpu;
  EXPECT_THAT(for_gpu("gfx90a"), IsEmpty());
  EXPECT_THAT(only_alarm("no-gpu-code", {"--gpu", "sm_70", "--gpu", "sm_75", "--gpu", "sm_80", "a"})["message"],
              HasSubstr("sm_70 and sm_75 can"));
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
  EXPECT_THAT(report({"doctor", "a"})["findings"], IsEmpty());
  write("sys/class/kfd/kfd/topology/nodes/2/name", "");
  EXPECT_THAT(gpudeps({"doctor", "a"}).out, HasSubstr("is hidden"));
}

TEST_F(GpusAndDrivers, TheDriverMustReachTheFloorOfTheCudaMajor) {
  fake("nccl", "3.28.9", "a", {"CUDA=13.1"});
  fake("cudnn", "10.1.0", "a");
  EXPECT_THAT(alarms({"a", "--driver", "580.65.06"}), IsEmpty());
  EXPECT_THAT(only_alarm("driver-too-old", {"a", "--driver", "470.82"})["message"], HasSubstr("driver 580 or later"));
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
  set("LD_LIBRARY_PATH", parent_of(link("compat/libcuda.so.1", name_of(shared("compat/libcuda.so.580.65.06", {})))));
  EXPECT_THAT(alarms({"a"}), IsEmpty());
  EXPECT_EQ(report({"list"})["driver"], "580.65.06");
}

TEST_F(GpusAndDrivers, NvidiaSmiTellsTheGpusAndItsFailureIsOnlyANote) {
  install("nccl", "3.26.2", ".nv_fatbin", fatbin({"sm_80"}));
  script("bin/nvidia-smi", "echo '8.6, 470.82.01'; echo '12.0, 470.82.01'");
  EXPECT_THAT(alarms({"a"}), UnorderedElementsAre(no_code[0], too_old[0]));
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
