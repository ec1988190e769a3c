// rocBLAS's kernels, and an absent ROCm.
#include "command/sandbox.h"

namespace gpudeps::testing {
namespace {

class Rocm : public Sandbox {
 protected:
  void SetUp() override {
    Sandbox::SetUp();
    const std::string hip = shared("rocm/lib/libamdhip64.so.7", {});
    const std::string blas = shared("rocm/lib/librocblas.so.5", {}, hip + runpath("$ORIGIN"));
    program("app", {}, blas + " " + hip + runpath(at("rocm/lib")));
    write("rocm/lib/rocblas/library/TensileLibrary_lazy_gfx900.dat", "");
  }
  void local_gpu(const std::string& target) const {
    write("sys/class/kfd/kfd/topology/nodes/1/properties", "gfx_target_version " + target + "\n");
    write("dev/kfd", "");
  }
};

TEST_F(Rocm, RocblasNeedsAFileForTheGpuInTheFolderThatItTakes) {
  EXPECT_THAT(alarms({"app", "--gpu", "gfx900"}), IsEmpty());
  EXPECT_THAT(alarms({"app", "--gpu", "gfx942"}), ElementsAre("error:no-gpu-code"));
  set("ROCBLAS_TENSILE_LIBPATH", at("gone"));
  EXPECT_EQ(only_alarm("no-gpu-code", {"app", "--gpu", "gfx900"})["fix"], "unset ROCBLAS_TENSILE_LIBPATH");
}

TEST_F(Rocm, ADisplayChipIsJudgedWhereAProgramWillTakeIt) {
  local_gpu("90012");
  EXPECT_EQ(only_alarm("no-gpu-code", {"app"})["fix"], "export HSA_OVERRIDE_GFX_VERSION=9.0.0");
}

TEST_F(Rocm, ItsAbsentLibrariesAreOneProblem) {
  remove("rocm");
  const Json finding = only_alarm("not-installed", {"app", "--gpu", "gfx900"});
  EXPECT_THAT(finding["fix"].get<std::string>(), HasSubstr("ROCm 7"));
}

}  // namespace
}  // namespace gpudeps::testing
