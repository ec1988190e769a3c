// One broken Python environment, under each name that people give it.
#include "command/sandbox.h"

namespace gpudeps::testing {
namespace {

class DoctorOnPaths : public Sandbox {
 protected:
  void overwrite_nccl_in(const std::string& site) {
    wheel(site, "nccl", "3.28.9", "13", {"EXPORTS=ncclCommShrink"});
    wheel(site, "nccl", "3.22.3", "12");
  }
  const Strings overwritten{"error:wheel-overwritten"};
};

TEST_F(DoctorOnPaths, AVenvIsKnownByItsInterpreterItsFoldersAndWhatHoldsIt) {
  const std::string site = venv("project/.venv");
  overwrite_nccl_in(site);
  wheel(site, "cudnn", "10.1.0");
  for (const std::string& path :
       {at("project"), at("project/.venv/bin/python3"), at("project/.venv/lib"), site, link("shortcut", site),
        site + "/nvidia/nccl", site + "/nvidia/nccl/lib/libnccl.so.3"}) {
    EXPECT_EQ(alarms({path}), overwritten) << path;
  }
  EXPECT_THAT(alarms({site + "/nvidia/cudnn"}), IsEmpty());
}

TEST_F(DoctorOnPaths, DebiansLocalPackagesAreAnEnvironment) {
  const std::string site = at("usr/local/lib/python3.11/dist-packages");
  overwrite_nccl_in(site);
  EXPECT_EQ(alarms({site}), overwritten);
  write("usr/local/lib/librccl.so.1", "");
  EXPECT_THAT(alarms({"usr/local"}), UnorderedElementsAre(overwritten[0], "error:damaged-file"));
}

TEST_F(DoctorOnPaths, AFolderThatPipFilledWithTargetGetsNoPipLine) {
  overwrite_nccl_in(at("target"));
  EXPECT_EQ(alarms({"target"}), overwritten);
  venv();
  set("VIRTUAL_ENV", at("venv"));
  set("PYTHONPATH", at("target"));
  EXPECT_THAT(only_alarm("wheel-overwritten", {})["fix"], StartsWith("# empty " + at("target")));
}

TEST_F(DoctorOnPaths, CondasOtherEnvironmentsAreSaidToBeLeftOut) {
  write("conda/conda-meta/history", "");
  EXPECT_THAT(diagnosis({"conda"}), IsEmpty());
  write("conda/envs/a/conda-meta/history", "");
  EXPECT_THAT(diagnosis({"conda"}), ElementsAre("note:nothing-to-examine"));
}

TEST_F(DoctorOnPaths, ADamagedLibraryOfACondaEnvironmentCountsThoughNothingLinksIt) {
  write("conda/conda-meta/history", "");
  write("conda/lib/libscript.so.1", "INPUT(libother.so.1)\n");
  const std::string kernels = shared("conda/lib/libmkl_avx2.so.2", {});
  const std::string whole = bytes_of(kernels);
  EXPECT_THAT(diagnosis({"conda"}), IsEmpty());
  for (const size_t size : {whole.size() / 2, size_t{0}}) {
    write(kernels, whole.substr(0, size));
    EXPECT_THAT(only_alarm("damaged-file", {"conda"})["paths"].get<Strings>(), ElementsAre(kernels));
  }
}

TEST_F(DoctorOnPaths, AnImpostorIsKnownWhenItIsNamedItself) {
  write("a/libnccl.so.3", bytes_of(shared("libother.so.1", {})));
  EXPECT_THAT(only_alarm("wrong-library", {"a/libnccl.so.3"})["message"], HasSubstr("libother.so.1"));
  only_alarm("wrong-library", {link("b/libcudnn.so.8", fake("cudnn", "10.1.0", "c") + "/libcudnn.so.10")});
}

TEST_F(DoctorOnPaths, ADownloadWhoseEndIsStillZerosIsDamaged) {
  const std::string file = fake("nccl", "3.28.9", "a", {"NAMES=wheel"}) + "/libnccl.so.3";
  const std::string whole = bytes_of(file);
  write(file, whole.substr(0, 2048) + std::string(whole.size() - 2048, '\0'));
  EXPECT_THAT(only_alarm("damaged-file", {"a"})["message"], HasSubstr("truncated"));
}

TEST_F(DoctorOnPaths, TwoNamedLibrariesThatReachTwoReleasesDependOnTheOrder) {
  const std::string old = fake("nccl", "3.22.3", "old");
  const std::string recent = fake("nccl", "3.28.9", "new", {"EXPORTS=ncclCommShrink"});
  shared("libx.so", {"ncclGetVersion"}, old + "/libnccl.so.3" + runpath(old));
  shared("liby.so", {"ncclCommShrink"}, recent + "/libnccl.so.3" + runpath(recent));
  EXPECT_THAT(only_alarm("load-order", {"libx.so", "liby.so"})["message"], HasSubstr("ncclCommShrink"));
  EXPECT_THAT(alarms({old + "/libnccl.so.3", recent + "/libnccl.so.3"}), IsEmpty());
  EXPECT_THAT(alarms({"."}), IsEmpty());
}

}  // namespace
}  // namespace gpudeps::testing
