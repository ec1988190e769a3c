// Will it use the GPU, and which build would?
#include "command/sandbox.h"

namespace gpudeps::testing {
namespace {

using ::testing::EndsWith;

class Verdicts : public Sandbox {
 protected:
  void SetUp() override {
    Sandbox::SetUp();
    site = venv();
    set("VIRTUAL_ENV", at("venv"));
  }
  std::string fix_for(const std::string& gpu, const std::string& driver) const {
    return only_problem({"--gpu", gpu, "--driver", driver})["fix"];
  }

  std::string site;
};

TEST_F(Verdicts, AHealthyAnswerIsShortAndComesFirst) {
  torch_build(site, "2.9.1+cu128");
  shared(site + "/plain/_C.so", {});
  EXPECT_EQ(verdict_on("torch", {}), "true false -") << "a laptop";
  EXPECT_THAT(alarms({}), IsEmpty());
  nvidia_gpu("9.0");
  EXPECT_EQ(verdict_on("torch", {}), "true true -");
  EXPECT_EQ(verdict_on("plain", {}), "none");
  for (const Strings& arguments : {Strings{"doctor"}, Strings{"why", "torch"}}) {
    const std::string text = gpudeps(arguments).out;
    EXPECT_THAT(text, StartsWith("torch 2.9.1+cu128  will use the GPU  sm_90, CUDA 12.8\n"));
    EXPECT_LE(std::ranges::count(text, '\n'), 15);
  }
}

TEST_F(Verdicts, AGpuThatIsHiddenOnPurposeIsNoFaultButOneThatIsMisnamedIs) {
  torch_build(site, "2.9.1+cu128");
  nvidia_gpu("9.0");
  set("CUDA_VISIBLE_DEVICES", "");
  EXPECT_EQ(verdict_on("torch", {}), "true false -");
  EXPECT_THAT(alarms({}), IsEmpty());
  set("CUDA_VISIBLE_DEVICES", "1");
  EXPECT_EQ(verdict_on("torch", {}), "true false no-gpu-access");
  EXPECT_EQ(only_problem({})["fix"], "unset CUDA_VISIBLE_DEVICES");
  EXPECT_EQ(verdict_on("torch", {"--gpu", "sm_90"}), "true true -");
}

TEST_F(Verdicts, TheBuildToInstallFitsTheGpuAndTheDriverAndNamesItsCompanions) {
  torch_build(site, "2.9.1+cpu");
  distribution(site, "torchaudio", "2.9.1+cpu", "Requires-Dist: torch==2.9.1\n");
  EXPECT_THAT(alarms({}), IsEmpty());
  EXPECT_EQ(verdict_on("torch", {"--gpu", "sm_90"}), "true false cpu-build");
  const std::string index = " --index-url https://download.pytorch.org/whl/";
  EXPECT_THAT(fix_for("sm_90", "580.65.06"), EndsWith("torch==2.9.1+cu130 torchaudio==2.9.1+cu130" + index + "cu130"));
  EXPECT_THAT(fix_for("sm_120", "570.86.16"), EndsWith("cu128"));
  EXPECT_THAT(fix_for("sm_61", "580.65.06"), EndsWith("cu126"));
  EXPECT_THAT(fix_for("gfx942", "580.65.06"), EndsWith("rocm6.4"));
  EXPECT_THAT(fix_for("sm_30", "470.82"), StartsWith("# use a build of torch")) << "no such build is known";
}

TEST_F(Verdicts, AGpuOfUnknownArchitectureStillWantsAGpuBuildButNoneIsNamed) {
  torch_build(site, "2.9.1+cpu");
  nvidia_gpu("9.0");
  remove("bin/nvidia-smi");
  EXPECT_EQ(verdict_on("torch", {}), "true false cpu-build");
  EXPECT_EQ(only_problem({})["fix"], "# use a build of torch for CUDA, with code for this GPU");
  set("CUDA_VISIBLE_DEVICES", "-1");
  EXPECT_THAT(alarms({}), IsEmpty());
}

TEST_F(Verdicts, ALaterGpuTakesALaterRelease) {
  torch_build(site, "2.5.1+cu124");
  distribution(site, "torchvision", "0.20.1", "Requires-Dist: torch==2.5.1\n");
  EXPECT_EQ(verdict_on("torch", {"--gpu", "sm_120"}), "true false no-gpu-code");
  EXPECT_THAT(fix_for("sm_120", "575.57.08"), HasSubstr("torch==2.7.1+cu128 torchvision==0.22.1+cu128 --index-url"));
  EXPECT_EQ(verdict_on("torch", {"--gpu", "gfx90a"}), "true false other-vendor");
}

TEST_F(Verdicts, JaxNeedsItsPluginUnlessItIsToldToUseTheCpu) {
  write(site + "/jax/__init__.py", "");
  distribution(site, "jax", "0.7.2");
  shared(site + "/jaxlib/_jax.so", {});
  distribution(site, "jaxlib", "0.7.2");
  EXPECT_EQ(report({"why", "jax", "--gpu", "sm_90"})["verdicts"][0]["because"], "cpu-build");
  EXPECT_THAT(fix_for("sm_90", "580.65.06"), EndsWith("'jax[cuda13]==0.7.2'"));
  EXPECT_THAT(fix_for("sm_90", "550.54.15"), EndsWith("'jax[cuda12]==0.7.2'"));
  set("JAX_PLATFORMS", "cpu");
  EXPECT_THAT(alarms({"--gpu", "sm_90"}), IsEmpty());
}

TEST_F(Verdicts, WhatCannotBeKnownIsNeverNoFaults) {
  torch_build(site, "99.0.0+cu128");
  EXPECT_EQ(verdict_on("torch", {"--gpu", "sm_90"}), "true null -");
  torch_build(site, "2.9.1+cu128");
  remove(site + "/torch/_C.abi3.so");
  distribution(site, "torch", "2.9.1+cu128");
  EXPECT_EQ(verdict_on("torch", {"--gpu", "sm_90"}), "true null -") << "its files do not fit its entry";
  EXPECT_THAT(gpudeps({"doctor", "--gpu", "sm_90"}).out, Not(HasSubstr("No faults")));
}

TEST_F(Verdicts, AProgramIsJudgedByTheCodeOfAllThatItLoads) {
  const std::string kernels = with_code(shared("lib/libkernels.so", {}), {"sm_80"});
  program("app", {}, kernels + runpath(at("lib")));
  EXPECT_EQ(verdict_on("app", {"app", "--gpu", "sm_86"}), "true true -");
  EXPECT_EQ(verdict_on("app", {"app", "--gpu", "sm_90"}), "true false no-gpu-code");
  EXPECT_EQ(verdict_on("app", {"app", "--gpu", "sm_86", "--driver", "450.80"}), "true false driver-too-old");
}

TEST_F(Verdicts, AStrayCopyForALaterCudaIsBlamedAndNotTheDriver) {
  const std::string own = wheel(site, "nccl", "3.28.9");
  const std::string runtime = shared(own + "/libcudart.so.12", {});
  torch_build(site, "2.9.1+cu128", {"sm_90"}, own + "/libnccl.so.3 " + runtime + runpath(own));
  set("LD_LIBRARY_PATH", wheel(at("module"), "nccl", "3.28.9", "13"));
  const Strings target{"--gpu", "sm_90", "--driver", "550.54.15"};
  EXPECT_EQ(verdict_on("torch", target), "true false driver-too-old");
  EXPECT_EQ(only_problem(target)["fix"], "unset LD_LIBRARY_PATH");
}

TEST_F(Verdicts, IgnoringAProblemsFirstCodeAcceptsAllOfIt) {
  torch_build(site, "2.9.1+cu128", {"sm_90"},
              wheel(site, "nccl", "3.28.9") + "/libnccl.so.3" + rpath(site + "/nvidia/nccl/lib"));
  write(site + "/nvidia/nccl/lib/libnccl.so.3", "");
  EXPECT_THAT(alarms({}), ElementsAre("error:damaged-file", "error:wheel-overwritten"));
  EXPECT_THAT(alarms({"--ignore", "damaged-file"}), IsEmpty());
  EXPECT_THAT(gpudeps({"doctor", "--ignore", "damaged-fle"}).err, HasSubstr("the nearest is damaged-file"));
}

}  // namespace
}  // namespace gpudeps::testing
