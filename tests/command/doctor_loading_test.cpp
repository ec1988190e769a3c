// Faults that stop a load. Each is first shown to be real, and each fix is pasted into a shell.
#include "command/sandbox.h"
#include "loader/glibc.h"

namespace gpudeps::testing {
namespace {

class Doctor : public Sandbox {
 protected:
  void cure(const std::string& code, const Strings& naming = {}) {
    EXPECT_FALSE(works("app"));
    const Json finding = only_alarm(code, {"app"});
    for (const std::string& word : naming) EXPECT_THAT(finding["message"], HasSubstr(word));
    apply_fix(finding);
    EXPECT_TRUE(works("app"));
    EXPECT_THAT(alarms({"app"}), IsEmpty());
  }
  /// A copy that `list` knows, in a folder whose name needs quoting.
  std::string known_nccl() {
    set("NCCL_HOME", at("it's new"));
    return fake("nccl", "3.28.9", "it's new", {"EXPORTS=ncclCommShrink"});
  }
  std::string old_nccl() { return fake("nccl", "3.22.3", "old"); }
  void app_that_shrinks(const std::string& arguments) {
    program("app", {"ncclGetVersion", "ncclCommShrink"}, quoted_path(known_nccl() + "/libnccl.so.3") + arguments);
  }
  /// A library that defines the symbol versions V_1 up to V_`last`.
  std::string runtime(const std::string& folder, int last) {
    write("map", last == 1 ? "V_1 { one; };" : "V_1 { one; }; V_2 { two; };");
    return compile(folder + "/libruntime.so.6", "int one(void) { return 0; } int two(void) { return 0; }",
                   "-shared -fPIC -Wl,-soname,libruntime.so.6,--version-script=map");
  }
  std::string own_nccl(const std::string& folder, const std::string& body, const std::string& arguments) {
    return compile(folder + "/libnccl.so.3",
                   "int two(void); int ncclGetVersion(int* v) { *v = 32809; return " + body + "; }",
                   "-O2 -shared -fPIC -Wl,-soname,libnccl.so.3 " + arguments);
  }
  /// The real loader, claiming to be of another release.
  std::string loader_of(const std::string& release) {
    std::string bytes = bytes_of(usual_loader(host_cpu()));
    const std::string key = "release version ";
    return " -Wl,--dynamic-linker," + write("ld-" + release, bytes.replace(bytes.find(key) + key.size(), 4, release));
  }
};

TEST_F(Doctor, MissingSymbolIsCuredWhateverLeadsToTheOldCopy) {
  app_that_shrinks(runpath(old_nccl()));
  cure("missing-symbol", {"ncclCommShrink", "3.22.3"});
  set("LD_LIBRARY_PATH", "");
  app_that_shrinks(rpath(old_nccl()));
  cure("missing-symbol");
  set("LD_PRELOAD", old_nccl() + "/libnccl.so.3");
  app_that_shrinks("");
  cure("missing-symbol");
}

TEST_F(Doctor, MissingSymbolIsOneFindingForAllItsImporters) {
  const std::string needs = quoted_path(known_nccl() + "/libnccl.so.3") + runpath(old_nccl() + ":$ORIGIN");
  shared("libone.so", {"ncclCommShrink"}, needs);
  program("app", {"ncclCommShrink"}, "libone.so" + needs);
  EXPECT_THAT(only_alarm("missing-symbol", {"app"})["paths"],
              ::testing::IsSupersetOf({Json(at("app")), Json(at("libone.so"))}));
}

TEST_F(Doctor, OneOldCopyThatLoadsForTwoReasonsGetsBothCures) {
  app_that_shrinks(runpath(old_nccl()));
  program("firm", {"ncclCommShrink"}, quoted_path(known_nccl() + "/libnccl.so.3") + rpath(old_nccl()));
  const Json findings = report({"doctor", "app", "firm"})["findings"];
  for (const Json& finding : findings) {
    if (finding["code"] == "missing-symbol") apply_fix(finding);
  }
  EXPECT_TRUE(works("app") && works("firm"));
}

TEST_F(Doctor, AFixDoesNotPutAnotherCudnnOnThePath) {
  const std::string own = fake("cudnn", "10.2.0", "own");
  app_that_shrinks(" " + own + "/libcudnn.so.10" + runpath(own));
  fake("cudnn", "10.1.0", "it's new");
  cure("unreachable");
}

TEST_F(Doctor, AnUnreachableCopyThatWouldNotServeIsNotOffered) {
  program("app", {"ncclCommShrink"}, quoted_path(known_nccl() + "/libnccl.so.3"));
  set("NCCL_HOME", parent_of(old_nccl()));
  const Json finding = only_alarm("unreachable", {"app"});
  EXPECT_THAT(finding["message"], HasSubstr("also lacks ncclCommShrink"));
  EXPECT_THAT(finding["fix"], AllOf(HasSubstr("pip install"), Not(HasSubstr(at("old")))));
}

TEST_F(Doctor, AWeakImportOrAnotherDefinerIsNoMissingSymbol) {
  const std::string old = old_nccl() + "/libnccl.so.3" + runpath(old_nccl() + ":$ORIGIN");
  compile("app", "__attribute__((weak)) int ncclCommShrink(void); int main() { return ncclCommShrink != 0; }", old);
  EXPECT_THAT(diagnosis({"app"}), IsEmpty());
  compile("libshim.so", "int ncclCommShrink(void) { return 0; }", "-shared -fPIC -Wl,-soname,libshim.so");
  program("app", {"ncclCommShrink"}, "libshim.so " + old);
  EXPECT_TRUE(works("app"));
  EXPECT_THAT(diagnosis({"app"}), IsEmpty());
}

TEST_F(Doctor, UnreachableIsCuredByThePath) {
  app_that_shrinks("");
  cure("unreachable", {"it's new/lib"});
}

TEST_F(Doctor, ACopyThatOnlyTheProgramsRunpathOrLdSoConfNamesIsUnreachable) {
  shared("libmiddle.so", {"ncclGetVersion"}, old_nccl() + "/libnccl.so.3");
  program("app", {}, "libmiddle.so" + runpath("$ORIGIN:$ORIGIN/old/lib"));
  cure("unreachable", {"libmiddle.so"});
  set("LD_LIBRARY_PATH", "");
  program("app", {}, "libmiddle.so" + runpath("$ORIGIN"));
  only_alarm("not-installed", {"app"});
  write("etc/ld.so.conf", "include /etc/ld.so.conf.d/*.conf\n");
  write("etc/ld.so.conf.d/nccl.conf", "include ../ld.so.conf\n/old/lib # waits for ldconfig\n");
  cure("unreachable");
}

TEST_F(Doctor, APathInNeededThatIsGoneIsLinkedToACopy) {
  program("app", {"ncclGetVersion"},
          compile("gone/libnccl.so.3", "int ncclGetVersion() { return 0; }", "-shared -fPIC"));
  remove("gone");
  known_nccl();
  cure("unreachable", {"does not exist"});
}

TEST_F(Doctor, ACopyThatCannotLoadIsNotOffered) {
  app_that_shrinks("");
  compile("first/lib/libnccl.so.3", "int ncclGetVersion() { return 0; } int ncclCommShrink() { return 0; }",
          "-shared -fPIC -Wl,-soname,libnccl.so.3 " + runtime("gone", 1));
  set("NCCL_ROOT", at("first"));
  cure("unreachable");
  set("LD_LIBRARY_PATH", old_nccl());
  cure("missing-symbol");
}

TEST_F(Doctor, AllTheMissingSonameLinksOfCudnnAreMade) {
  const std::string folder = fake("cudnn", "10.1.0", "a", {"NAMES=runtime"});
  program("app", {"cudnnCreateTensorDescriptor"}, folder + "/libcudnn.so.10" + runpath(folder));
  for (const std::string& link : glob_below(folder, "*.so.10")) remove(link);
  cure("unreachable");
}

TEST_F(Doctor, OneForeignPartIsOneFindingThatNamesItsOwnCall) {
  const std::string own = fake("cudnn", "10.2.0", "own", {"NAMES=wheel"});
  program("app", {"cudnnCreateRNNDescriptor"}, own + "/libcudnn.so.10" + runpath(own));
  set("LD_LIBRARY_PATH", fake("cudnn", "10.1.0", "cluster", {"PARTS=adv"}));
  cure("mixed-cudnn", {"cudnnCreateRNNDescriptor"});
}

TEST_F(Doctor, AnotherMajorUnderTheNameLacksNoSymbols) {
  program("app", {"cudnnNew"},
          fake("cudnn", "11.0.0", "a", {"EXPORTS=cudnnNew"}) + "/libcudnn.so.11" + runpath(at("b/lib")));
  link("b/lib/libcudnn.so.11", fake("cudnn", "10.1.0", "b") + "/libcudnn.so.10");
  only_alarm("wrong-library", {"app"});
}

TEST_F(Doctor, APluginMayImportWhatNoCopyExports) {
  known_nccl();
  EXPECT_THAT(alarms({shared("libplugin.so", {"ncclDebugLog"})}), IsEmpty());
  only_alarm("missing-symbol", {shared("libplugin.so", {"ncclCommShrink"})});
}

TEST_F(Doctor, AMissingSonameLinkIsMade) {
  program("app", {"ncclGetVersion"}, old_nccl() + "/libnccl.so.3" + runpath(at("old/lib")));
  remove("old/lib/libnccl.so.3");
  cure("unreachable", {"has no link"});
}

TEST_F(Doctor, NotInstalledSaysWhichMajorsThereAreAndNeverLinksOneToAnother) {
  program("app", {"cudnnCreate"}, fake("cudnn", "11.0.0", "gone") + "/libcudnn.so.11");
  remove("gone");
  set("LD_LIBRARY_PATH", fake("cudnn", "10.1.0", "there", {"CUDA=13.0"}));
  const Json finding = only_alarm("not-installed", {"app"});
  EXPECT_THAT(finding["message"], AllOf(HasSubstr("libcudnn.so.11"), HasSubstr("only cuDNN 10.1.0")));
  EXPECT_THAT(finding["fix"], AllOf(HasSubstr("nvidia-cudnn-cu12==11.*"), Not(HasSubstr("ln "))));
}

TEST_F(Doctor, AMajorThatHasNoWheelGetsNoPipLine) {
  program("app", {"cudnnCreate"}, fake("cudnn", "7.6.5", "gone") + "/libcudnn.so.7");
  remove("gone");
  EXPECT_THAT(only_alarm("not-installed", {"app"})["fix"], StartsWith("# install cuDNN 7 from NVIDIA"));
}

TEST_F(Doctor, EveryPreloadedPartOfAnotherReleaseIsReplaced) {
  const std::string own = fake("cudnn", "10.2.0", "own");
  program("app", {"cudnnCreateTensorDescriptor"}, own + "/libcudnn.so.10" + runpath(own));
  const std::string other = fake("cudnn", "10.1.0", "cluster");
  set("LD_PRELOAD", other + "/libcudnn_graph.so.10 " + other + "/libcudnn_ops.so.10");
  apply_fix(only_alarm("mixed-cudnn", {"app"}));
  EXPECT_EQ(machine.get("LD_PRELOAD"), own + "/libcudnn_graph.so.10:" + own + "/libcudnn_ops.so.10");
  EXPECT_TRUE(works("app"));
}

TEST_F(Doctor, OneStrangerInTwoInstallsIsTwoMixes) {
  for (const std::string release : {"10.2.0", "10.3.0"}) {
    const std::string own = fake("cudnn", release, release);
    program("app" + release, {"cudnnCreateTensorDescriptor"}, own + "/libcudnn.so.10" + runpath(own));
  }
  set("LD_LIBRARY_PATH", fake("cudnn", "10.1.0", "cluster", {"PARTS=graph;ops;cnn;adv"}));
  EXPECT_THAT(alarms({"app10.2.0", "app10.3.0"}), ElementsAre("error:mixed-cudnn", "error:mixed-cudnn"));
}

TEST_F(Doctor, MixedCudnnNamesTheFirstCallThatSetsItOff) {
  const std::string own = fake("cudnn", "10.2.0", "own");
  program("app", {"cudnnCreateTensorDescriptor"}, own + "/libcudnn.so.10" + runpath(own));
  set("LD_LIBRARY_PATH", fake("cudnn", "10.1.0", "cluster", {"PARTS=graph;ops;cnn;adv"}));
  cure("mixed-cudnn", {"10.2.0", "10.1.0", "cudnnCreateTensorDescriptor"});
}

TEST_F(Doctor, AWholeOtherReleaseOrTheSameOneElsewhereIsNoMix) {
  const std::string own = fake("cudnn", "10.2.0", "own", {"NAMES=wheel"});
  program("app", {"cudnnCreateTensorDescriptor"}, own + "/libcudnn.so.10" + runpath(own));
  for (const std::string& folder :
       {fake("cudnn", "10.3.0", "whole"), fake("cudnn", "10.2.0", "same", {"PARTS=graph"})}) {
    set("LD_LIBRARY_PATH", folder);
    EXPECT_TRUE(works("app"));
    EXPECT_THAT(diagnosis({"app"}), IsEmpty());
  }
}

TEST_F(Doctor, PartsThatCannotFindEachOtherMatterOnlyIfTheyAreCalled) {
  const std::string folder = fake("cudnn", "8.9.7", "a");
  program("app", {"cudnnCreateTensorDescriptor"}, folder + "/libcudnn.so.8" + runpath(folder));
  EXPECT_THAT(alarms({"app", "a"}), IsEmpty());
  program("app", {"cudnnCreateConvolutionDescriptor"}, folder + "/libcudnn.so.8" + runpath(folder));
  const Json finding = only_alarm("missing-dependency", {"app"});
  EXPECT_THAT(finding["message"], HasSubstr("if cudnnCreateConvolutionDescriptor is the first call"));
  apply_fix(finding);
  EXPECT_TRUE(works("app"));
}

TEST_F(Doctor, AnAbsentPartMattersIfItIsTheCoreOrIsCalled) {
  const std::string folder = fake("cudnn", "10.1.0", "a", {"PARTS=front;graph;ops"});
  EXPECT_THAT(alarms({"a"}), IsEmpty());
  program("app", {"cudnnCreateRNNDescriptor"}, folder + "/libcudnn.so.10" + runpath(folder));
  only_alarm("missing-dependency", {"app"});
  fake("cudnn", "10.1.0", "c", {"PARTS=front;graph;cnn"});
  EXPECT_THAT(only_alarm("missing-dependency", {"c"})["message"], HasSubstr("libcudnn_ops.so.10"));
  fake("cudnn", "10.1.0", "b", {"PARTS=front;ops"});
  EXPECT_THAT(only_alarm("missing-dependency", {"b"})["message"], HasSubstr("libcudnn_graph.so.10"));
}

TEST_F(Doctor, MissingDependencyBlamesWhatIsMissingButNotTheDriver) {
  const std::string nccl = own_nccl("a/lib", "two()", runtime("toolkit/lib64", 2));
  program("app", {"ncclGetVersion"}, nccl + runpath(at("a/lib")));
  set("CUDA_HOME", at("toolkit"));
  cure("unreachable", {"libruntime.so.6"});
  own_nccl("b/lib", "0", shared("stubs/libcuda.so.1", {}));
  EXPECT_THAT(alarms({"b"}), IsEmpty());
}

TEST_F(Doctor, WhatIsOpenedLaterIsAWarningOnlyIfNothingHoldsIt) {
  write("later.c", "const char* later = \"libcublasLt.so.12\";");
  const std::string site = venv();
  wheel(site, "cudnn", "10.1.0", "12", {"FLAGS=" + at("later.c")});
  EXPECT_THAT(diagnosis({"venv"}), ElementsAre("warning:missing-dependency"));
  shared(site + "/nvidia/cublas/lib/libcublasLt.so.12", {});
  EXPECT_THAT(diagnosis({"venv"}), ElementsAre("note:missing-dependency"));
  set("LD_LIBRARY_PATH", site + "/nvidia/cublas/lib");
  EXPECT_THAT(diagnosis({"venv"}), IsEmpty());
}

TEST_F(Doctor, RuntimeTooOldIsCuredByTheNewerOneBesideTheLibrary) {
  const std::string nccl = own_nccl("a/lib", "two()", runtime("a/lib", 2) + runpath("$ORIGIN"));
  program("app", {"ncclGetVersion"}, nccl + runpath(at("a/lib")));
  EXPECT_THAT(diagnosis({"app"}), IsEmpty());
  set("LD_LIBRARY_PATH", parent_of(runtime("system", 1)));
  cure("runtime-too-old", {"V_2", "system/libruntime.so.6"});
}

TEST_F(Doctor, ABadFileInFrontOfAGoodOneStopsTheLoader) {
  app_that_shrinks(runpath(known_nccl()));
  const std::string whole = bytes_of(known_nccl() + "/libnccl.so.3");
  for (const std::string& bytes : {std::string(), whole.substr(0, 5000), std::string(300, '<')}) {
    set("LD_LIBRARY_PATH", parent_of(write("bad/libnccl.so.3", bytes)));
    cure("damaged-file");
  }
  set("LD_LIBRARY_PATH", parent_of(link("bad/libnccl.so.3", shared("libother.so.1", {}))));
  cure("wrong-library", {"libother.so.1"});
}

TEST_F(Doctor, ALinkFromOneMajorToAnotherIsTheWrongLibrary) {
  link("a/lib/libcudnn.so.8", name_of(fake("cudnn", "10.1.0", "a") + "/libcudnn.so.10"));
  EXPECT_THAT(only_alarm("wrong-library", {"a"})["message"], HasSubstr("libcudnn.so.8 is really libcudnn.so.10"));
  fake("cudnn", "10.1.0", "copies", {"NAMES=copies"});
  EXPECT_THAT(diagnosis({"copies"}), IsEmpty());
}

TEST_F(Doctor, WrongMachineIsANoteIfTheLoaderGoesOnOrACrossCompilerOwnsIt) {
  set_machine_field(old_nccl() + "/libnccl.so.3", EM_RISCV);
  app_that_shrinks(rpath(at("old/lib")));
  cure("wrong-machine");
  EXPECT_THAT(diagnosis({"app"}), ElementsAre("note:wrong-machine"));
  EXPECT_THAT(diagnosis({"old"}), ElementsAre("error:wrong-machine"));
  set_machine_field(fake("nccl", "3.22.3", "cross/riscv64-linux-gnu") + "/libnccl.so.3", EM_RISCV);
  EXPECT_THAT(diagnosis({"cross"}), ElementsAre("note:wrong-machine"));
}

TEST_F(Doctor, ADanglingLinkIsADamagedFileUnlessAGoodCopyFollows) {
  link("bad/libnccl.so.3", "gone");
  app_that_shrinks(runpath(at("bad")));
  cure("damaged-file", {"leads to nothing"});
}

TEST_F(Doctor, AnExecutableStackIsRefusedOnlyUnderDlopenFromGlibc241) {
  const std::string folder = fake("nccl", "3.22.3", "a", {"FLAGS=-Wl,-z,execstack"});
  const std::string opens = "#include <dlfcn.h>\nint main() { return !dlopen(\"libnccl.so.3\", RTLD_NOW); }";
  compile("app", opens, "-ldl" + runpath(folder) + loader_of("2.40"));
  EXPECT_THAT(diagnosis({"app"}), ElementsAre("note:executable-stack"));
  program("app", {"ncclGetVersion"}, folder + "/libnccl.so.3" + runpath(folder) + loader_of("2.41"));
  EXPECT_THAT(diagnosis({"app"}), ElementsAre("note:executable-stack"));
  compile("app", opens, "-ldl -Wl,-z,execstack" + runpath(folder) + loader_of("2.41"));
  EXPECT_THAT(diagnosis({"app"}), ElementsAre("note:executable-stack"));
  compile("app", opens, "-ldl" + runpath(folder) + loader_of("2.41"));
  apply_fix(only_alarm("executable-stack", {"app"}));
  EXPECT_THAT(diagnosis({"app"}), ElementsAre("note:executable-stack"));
}

}  // namespace
}  // namespace gpudeps::testing
