// Faults of libraries that the catalog does not know, or that are not NCCL, RCCL or cuDNN, outside Python.
#include "binary/dynamic.h"
#include "command/sandbox.h"
#include "support/samples.h"

namespace gpudeps::testing {
namespace {

class AnyFile : public Sandbox {
 protected:
  std::string library(const std::string& path, const std::string& code, const std::string& arguments = "") const {
    return compile(path, code, "-shared -fPIC -Wl,-soname," + name_of(path) + " " + arguments);
  }
  /// A program that calls solve() of lib/libsolver.so.1.
  std::string solver_program(const std::string& library_arguments = "") const {
    const std::string solver = library(
        "lib/libsolver.so.1", "int puts(const char*); int solve() { return puts(\"\") < 0; }", library_arguments);
    return program("bin/app", {"solve"}, solver + runpath(at("lib")));
  }
  void overwrite_table(const std::string& path, int64_t tag, uint64_t offset, const std::string& bytes) const {
    std::string whole = bytes_of(path);
    // The tables lie in the first segment, whose addresses are its offsets.
    write(path, whole.replace(read_dynamic(Elf(Region(whole))).tag(tag) + offset, bytes.size(), bytes));
  }
  std::string driver(const std::string& folder, const std::string& release, int result = 0) const {
    compile(folder + "/libcuda.so." + release, "int cuInit() { return " + std::to_string(result) + "; }",
            "-O2 -shared -fPIC -Wl,-soname,libcuda.so.1");
    return link(folder + "/libcuda.so.1", "libcuda.so." + release);
  }
};

TEST_F(AnyFile, ALibraryIsUnreachableWhereACopyExistsAndElseNotInstalled) {
  const std::string app = program("bin/app", {"solve"}, library("bin/libsolver.so.1", "int solve() { return 0; }"));
  EXPECT_FALSE(works(app));
  apply_fix(only_alarm("unreachable", {app}));
  EXPECT_TRUE(works(app));
  remove("bin/libsolver.so.1");
  EXPECT_THAT(only_alarm("not-installed", {app})["message"].get<std::string>(), HasSubstr("libsolver.so.1"));
}

TEST_F(AnyFile, AFileWithoutTheLinkOfItsSonameGetsOne) {
  const std::string app = solver_program();
  write("lib/libsolver.so.1.4", bytes_of("lib/libsolver.so.1"));
  remove("lib/libsolver.so.1");
  const Json finding = only_alarm("unreachable", {app});
  EXPECT_EQ(finding["fix"], "/sbin/ldconfig -n " + at("lib")) << "the folder is searched already";
  apply_fix(finding);
  EXPECT_TRUE(works(app));
}

TEST_F(AnyFile, ANewLinkTurnsNoOtherLinkToALaterRelease) {
  const std::string other = library("lib/libother.so.1", "int other() { return 0; }");
  const std::string solver = library("lib/libsolver.so.1", "int solve() { return 0; }");
  const std::string app = program("app", {"solve", "other"}, solver + " " + other + runpath(at("lib")));
  write(other + ".0", bytes_of(other));
  write(other + ".5", bytes_of(library(other, "int unrelated() { return 0; }")));
  link(other, "libother.so.1.0");
  write(solver + ".4", bytes_of(solver));
  remove(solver);
  apply_fix(only_alarm("unreachable", {app}));
  EXPECT_TRUE(works(app));
}

TEST_F(AnyFile, AFixOfTheSearchPathLeavesTheNcclThatIsNeeded) {
  const std::string old_code = "int ncclGetVersion() { return 0; }";
  const std::string nccl = library("new/libnccl.so.3", old_code + "int ncclNew() { return 0; }");
  library("own/libnccl.so.3", old_code);
  const std::string both =
      library("own/libsolver.so.1", "int solve() { return 0; }") + " " + library("own/libother.so.1", "") + " " + nccl;
  const std::string two_off_the_path = program("own/two", {"solve", "ncclNew"}, both + runpath(at("new")));
  apply_fix(only_alarm("unreachable", {two_off_the_path}));
  EXPECT_TRUE(works(two_off_the_path));

  machine.environment.erase("LD_PRELOAD");
  set("LD_LIBRARY_PATH", parent_of(library("new/libsolver.so.1", "int unrelated() { return 0; }")));
  const std::string one_hidden = program("one", {"solve", "ncclNew"}, both + runpath(at("own")));
  apply_fix(only_alarm("missing-symbol", {one_hidden}));
  EXPECT_TRUE(works(one_hidden));
}

TEST_F(AnyFile, AStaticProgramsGpuCodeIsJudgedInItsFolderToo) {
  const std::string app = with_code(program("bin/app", {}, "-static"), {"sm_70"});
  program("bin/plain", {}, "-static");
  for (const std::string& subject : {app, at("bin")}) {
    EXPECT_EQ(only_alarm("no-gpu-code", {subject, "--gpu", "sm_90"})["message"], "app has no code that sm_90 can run");
  }
}

TEST_F(AnyFile, WhatAProgramAndRcclBothLackIsOneFinding) {
  const std::string hip = library("gone/libamdhip64.so.5", "");
  const std::string rccl = fake("rccl", "2.22.3", "a", {"FLAGS=-Wl,--no-as-needed," + hip});
  const std::string app = program("app", {"ncclGetVersion"}, rccl + "/librccl.so " + hip + runpath(rccl));
  remove("gone");
  EXPECT_EQ(only_alarm("not-installed", {app})["message"], "app needs ROCm 5, which is not installed");
}

TEST_F(AnyFile, AnOlderCopyThatLacksASymbolIsNamedAndPutAside) {
  const std::string app = solver_program();
  set("LD_LIBRARY_PATH", parent_of(library("old/libsolver.so.1", "int other() { return 0; }")));
  EXPECT_FALSE(works(app));
  const Json finding = only_alarm("missing-symbol", {app});
  EXPECT_THAT(finding["paths"].get<Strings>(), ElementsAre(app, at("old/libsolver.so.1"), at("lib/libsolver.so.1")));
  apply_fix(finding);
  EXPECT_TRUE(works(app));
}

TEST_F(AnyFile, ASymbolThatNoRelocationNamesIsNotMissing) {
  const std::string app = solver_program("-Wl,-u,never_used");
  EXPECT_EQ(shell("LD_BIND_NOW=1" + quoted_path(app)).status, 0);
  EXPECT_THAT(alarms({app}), IsEmpty());
}

TEST_F(AnyFile, APluginMayCountOnItsProgramButAProgramsLibraryMayNot) {
  const std::string plugin = shared("libplugin.so", {"host_function"});
  EXPECT_THAT(diagnosis({plugin}), ElementsAre("note:missing-symbol"));
  only_alarm("missing-symbol", {program("app", {}, plugin + runpath(at(".")))});
}

TEST_F(AnyFile, APluginInAFolderIsNotBlamedOnALibraryWithASimilarName) {
  const std::string terminal = library("d/libterm.so.1", "int termname() { return 0; }");
  shared("d/module.so", {"termname", "termflags"}, terminal + runpath("$ORIGIN"));
  EXPECT_THAT(alarms({"d"}), IsEmpty());
  shared("d/libuser.so.1", {"termname", "termflags"}, terminal + runpath("$ORIGIN"));
  EXPECT_THAT(alarms({"d"}), ElementsAre("error:missing-symbol"));
}

TEST_F(AnyFile, AProgramWhoseLoaderIsAbsentIsNotPassedOverInSilence) {
  program("bin/good", {});
  program("bin/bad", {}, "-Wl,--dynamic-linker=/gone/ld.so");
  EXPECT_THAT(gpudeps({"doctor", "bin"}).out,
              AllOf(HasSubstr("its loader /gone/ld.so is not on this machine"), Not(HasSubstr("No faults"))));
}

TEST_F(AnyFile, ALibraryThatLostItsWholeTableOfVersionsIsJudgedAsThisLoaderDoes) {
  const std::string code = "int solve() { return 0; }";
  const std::string versioned =
      compile("lib/libsolver.so.1", code,
              "-shared -fPIC -Wl,-soname,libsolver.so.1 -Xlinker --version-script=" + write("map", "V1 { *; };"));
  const std::string app = program("app", {"solve"}, versioned + runpath(at("lib")));
  compile(versioned, code, "-shared -fPIC -nostdlib -Wl,-soname,libsolver.so.1");
  EXPECT_EQ(alarms({app}), works(app) ? Strings{} : Strings{"error:runtime-too-old"});
}

TEST_F(AnyFile, AProgramForALaterLevelOfTheProcessorIsRefused) {
  if (host_cpu().machine != EM_X86_64) return;
  const std::string app = program("app", {}, "-Wl,-z,x86-64-v2");
  EXPECT_THAT(alarms({app}), IsEmpty());
  // No processor has the eighth level.
  const std::string property("\x02\x80\x00\xc0\x04\0\0\0", 8);
  std::string bytes = bytes_of(app);
  bytes.at(bytes.find(property) + property.size()) = '\x80';
  write(app, bytes);
  EXPECT_FALSE(works(app));
  EXPECT_THAT(only_alarm("wrong-machine", {app})["message"].get<std::string>(), HasSubstr("built for x86-64-v8"));
}

TEST_F(AnyFile, AnEmptyOrCutFileIsDamagedAndNotAbsent) {
  const std::string app = solver_program();
  const std::string whole = bytes_of("lib/libsolver.so.1");
  for (const size_t size : {size_t{0}, size_t{40}, size_t{3000}}) {
    write("lib/libsolver.so.1", whole.substr(0, size));
    EXPECT_FALSE(works(app)) << size;
    EXPECT_EQ(only_alarm("damaged-file", {app})["paths"][0], at("lib/libsolver.so.1")) << size;
    EXPECT_THAT(alarms({at(".")}), ElementsAre("error:damaged-file")) << size;
  }
}

TEST_F(AnyFile, ASegmentThatIsNotAlignedToAPageIsDamage) {
  const std::string app = solver_program();
  std::string whole = bytes_of("lib/libsolver.so.1");
  const Elf elf{Region(whole)};
  const auto last = std::ranges::find(elf.segments().rbegin(), elf.segments().rend(), PT_LOAD, &Elf64_Phdr::p_type);
  const auto index = static_cast<size_t>(elf.segments().rend() - last - 1);
  const uint64_t place = elf.header().e_phoff + (index * sizeof(Elf64_Phdr)) + offsetof(Elf64_Phdr, p_offset);
  write("lib/libsolver.so.1", whole.replace(place, 8, packed(last->p_offset + 8)));
  EXPECT_FALSE(works(app));
  EXPECT_THAT(only_alarm("damaged-file", {app})["message"], HasSubstr("not aligned"));
}

TEST_F(AnyFile, ACorruptTableIsDamageAndNoMissingSymbol) {
  const std::string ones(64, '\xff');
  const std::string zeros(64, '\0');
  const std::vector<std::tuple<std::string, int64_t, uint64_t, std::string>> cases{
      {"gnu", DT_GNU_HASH, 0, ones.substr(0, 16)},  {"gnu", DT_GNU_HASH, 0, zeros.substr(0, 16)},
      {"gnu", DT_GNU_HASH, 16, zeros.substr(0, 8)}, {"gnu", DT_GNU_HASH, 24, ones.substr(0, 8)},
      {"gnu", DT_SYMTAB, 24, ones + ones},          {"gnu", DT_VERSYM, 0, std::string(14, '\x55')},
      {"gnu", DT_VERNEED, 0, ones.substr(0, 16)},   {"sysv", DT_HASH, 8, packed(1U, 1U, 1U, 1U, 1U, 1U, 1U, 1U)}};
  for (const auto& [style, tag, offset, bytes] : cases) {
    const std::string app = solver_program("-Wl,--hash-style=" + style);
    overwrite_table("lib/libsolver.so.1", tag, offset, bytes);
    EXPECT_THAT(alarms({app}), ElementsAre("error:damaged-file")) << tag << " at " << offset;
  }
}

TEST_F(AnyFile, ARunpathOfSpacksSizeIsNoDamage) {
  std::string options;
  for (int number = 0; number < 700; ++number)
    options += " -rpath /spack/" + std::string(100, 'p') + std::to_string(number);
  const std::string app =
      program("app", {"ncclGetVersion"},
              fake("nccl", "3.1.0", "a") + "/libnccl.so" + runpath(at("a/lib")) + " -Wl,@" + write("options", options));
  EXPECT_TRUE(works(app));
  EXPECT_THAT(loads(app), ElementsAre("libnccl.so.3 3.1.0 RUNPATH"));
  EXPECT_THAT(alarms({at(".")}), IsEmpty());
}

TEST_F(AnyFile, NodlopenRefusesOnlyDlopen) {
  const std::string folder = fake("nccl", "3.1.0", "a", {"FLAGS=-Wl,-z,nodlopen"});
  EXPECT_THAT(alarms({program("linked", {"ncclGetVersion"}, folder + "/libnccl.so" + runpath(folder)), at("a")}),
              IsEmpty());
  const std::string opener =
      compile("opener", "#include <dlfcn.h>\nint main() { return !dlopen(\"libnccl.so.3\", RTLD_NOW); }",
              "-ldl" + runpath(folder));
  EXPECT_FALSE(works(opener));
  apply_fix(only_alarm("wrong-library", {opener}));
  EXPECT_TRUE(works(opener));
}

TEST_F(AnyFile, ANoexecMountRefusesALoad) {
  solver_program();
  const auto on_noexec = [&](const std::string& line) {
    return shell("unshare -rm sh -c 'mount --bind lib lib && mount -o remount,bind,noexec lib && " + line + "'");
  };
  if (on_noexec("true").status != 0) GTEST_SKIP() << "this user cannot make a mount namespace";
  EXPECT_THAT(on_noexec("bin/app").err, HasSubstr("failed to map"));
  const Outcome answer = on_noexec(GPUDEPS_PROGRAM " why bin/app");
  EXPECT_EQ(answer.status, 1);
  EXPECT_THAT(answer.out, HasSubstr("mounted noexec"));
}

TEST_F(AnyFile, AStubOfTheDriverIsAnErrorWhoeverOpensIt) {
  const std::string nccl = fake("nccl", "3.1.0", "a");
  const std::string app = program("app", {"ncclGetVersion"}, nccl + "/libnccl.so" + runpath(nccl));
  compile("stubs/libcuda.so", "int cuInit() { return 34; }", "-O2 -shared -fPIC -Wl,-soname,libcuda.so.1");
  set("LD_LIBRARY_PATH", at("stubs") + ":" + parent_of(driver("driver", "580.65.06")));
  EXPECT_THAT(alarms({app}), IsEmpty());
  link("stubs/libcuda.so.1", "libcuda.so");
  apply_fix(only_alarm("stub-driver", {app}));
  EXPECT_EQ(report({"why", app})["stack"][1]["path"], at("driver/libcuda.so.1"));
}

TEST_F(AnyFile, TheDriversLibraryMustFitTheKernel) {
  write("sys/module/nvidia/version", "575.57.08\n");
  const std::string app = program("app", {"cuInit"}, driver("host", "575.57.08"));
  const auto verdict_with = [&](const std::string& first) {
    set("LD_LIBRARY_PATH", parent_of(first) + ":" + at("host"));
    return alarms({app});
  };
  EXPECT_THAT(verdict_with(driver("new/compat", "590.48.01")), IsEmpty());
  EXPECT_THAT(verdict_with(driver("upgraded", "575.64.03")), ElementsAre("error:driver-mismatch"));
  EXPECT_THAT(verdict_with(driver("old/compat", "560.35.05", 803)), ElementsAre("error:driver-mismatch"));
  EXPECT_FALSE(works(app));
  apply_fix(only_alarm("driver-mismatch", {app}));
  EXPECT_TRUE(works(app));
}

TEST_F(AnyFile, NoDriverOnAMachineWithoutAGpuIsANoteAndHidesNoOtherFault) {
  const std::string solver = library("lib/libsolver.so.1", "int solve() { return 0; }");
  const std::string app =
      program("app", {"cuInit", "solve"}, driver("gone", "575.57.08") + " " + solver + runpath(at("lib")));
  remove("gone");
  EXPECT_THAT(diagnosis({app}), ElementsAre("note:not-installed"));
  EXPECT_THAT(gpudeps({"why", app}).out, HasSubstr("will not start  it needs NVIDIA's driver"));
  library("lib/libsolver.so.1", "int solve_less() { return 0; }");
  EXPECT_THAT(only_alarm("missing-symbol", {app})["message"].get<std::string>(), HasSubstr("needs solve, which"));
}

TEST_F(AnyFile, ALibraryForAnotherCudaIsAWarningThatCanBeIgnored) {
  const std::string runtime = library("a/lib/libcudart.so.12", "int cudaFree() { return 0; }");
  const std::string nccl = fake("nccl", "3.1.0", "a", {"CUDA=12.4"});
  const std::string app = program("app", {"ncclGetVersion"}, nccl + "/libnccl.so " + runtime + runpath(nccl));
  EXPECT_THAT(alarms({app}), IsEmpty());
  set("LD_LIBRARY_PATH", fake("nccl", "3.2.0", "b", {"CUDA=13.0"}));
  const Json finding = only_alarm("cuda-mismatch", {app});
  const auto status_with = [&](const std::string& rule) {
    return gpudeps({"doctor", "--strict", "--ignore", rule, app}).status;
  };
  for (const std::string& rule : Strings{"cuda-mismatch", "CUDA-mismatch:NCCL", "cuda-mismatch:" + at("b")}) {
    EXPECT_EQ(status_with(rule), 0) << rule;
  }
  EXPECT_EQ(status_with("cuda-mismatch:cuDNN"), 1);
  EXPECT_EQ(status_with("unreachable"), 1);
  EXPECT_EQ(status_with(":NCCL"), 2);
  apply_fix(finding);
  EXPECT_THAT(alarms({app}), IsEmpty());
}

TEST_F(AnyFile, TheStackHasEveryGpuLibraryAndTheTreeLeadsToThem) {
  const std::string nccl = fake("nccl", "3.1.0", "a");
  const std::string blas = library("a/lib/libcublas.so.12", "int cublasCreate_v2() { return 0; }");
  const std::string plain = library("a/lib/libplain.so", "");
  const std::string middle = shared("a/lib/libmiddle.so", {"ncclGetVersion"},
                                    nccl + "/libnccl.so " + library("gone/libgone.so", "") + runpath("$ORIGIN"));
  const std::string app = program("app", {}, join({middle, blas, plain}, " ") + rpath(nccl));
  remove("gone");
  const Json answer = report({"why", app, "--tree"});
  const auto each = [](const Json& items, const char* key) {
    Strings values;
    for (const Json& item : items) values.push_back(item[key].is_null() ? "" : item[key]);
    return values;
  };
  EXPECT_THAT(each(answer["stack"], "library"), ElementsAre("cublas", "nccl"));
  EXPECT_THAT(each(answer["loads"], "library"), ElementsAre("nccl"));
  EXPECT_THAT(each(answer["tree"]["children"], "name"), ElementsAre("libmiddle.so", "libcublas.so.12"));
  const Json& below = answer["tree"]["children"][0]["children"];
  EXPECT_THAT(each(below, "via"), ElementsAre("RUNPATH", ""));
  EXPECT_THAT(each(below, "fault"), ElementsAre("", "not found"));
}

TEST_F(AnyFile, BesideAFaultWhyGivesOneLineToEachLibraryWithNoPartInIt) {
  const std::string blas = library("lib/libcublas.so.12", "int cublasCreate_v2() { return 0; }");
  const std::string fft = library("lib/libcufft.so.11", "int cufftCreate() { return 0; }");
  const std::string app = program("app", {"cufftCreate"}, blas + " " + fft + runpath(at("lib")));
  EXPECT_THAT(gpudeps({"why", app, "--verbose"}).out, HasSubstr("  loads       " + blas + "\n"));
  library("lib/libcufft.so.11", "int cufftDestroy() { return 0; }");
  EXPECT_THAT(gpudeps({"why", app, "--verbose"}).out,
              AllOf(HasSubstr("libcublas.so.12  version unknown  via RUNPATH  " + blas + "\n\nlibcufft.so.11  "),
                    HasSubstr("needs cufftCreate, which cuFFT in " + at("lib") + " does not have")));
}

TEST_F(AnyFile, AnOldCudnnNeedsThePlainNamesOfTheDriverAndOfNvrtc) {
  fake("cudnn", "8.5.0", "a");
  library("a/lib/libcudnn_cnn_infer.so.8", R"(const char* names[] = {"libcuda.so", "libcuda.so.1", "libnvrtc.so"};
          int cudnnCnnInferVersionCheck() { return 0; })");
  library("a/lib/libnvrtc-672ee683.so.11.2", "int nvrtcVersion() { return 0; }");
  set("LD_LIBRARY_PATH", parent_of(driver("wsl", "550.54.15")));
  const Json findings = report({"doctor", at("a"), "--gpu", "sm_80"})["findings"];
  EXPECT_THAT(alarms({at("a")}), ElementsAre("warning:missing-dependency", "warning:missing-dependency"));
  for (const Json& finding : findings) {
    if (finding["severity"] == "warning") apply_fix(finding);
  }
  EXPECT_THAT(alarms({at("a")}), IsEmpty());
  write("a/lib/libnvrtc-672ee683.so.11.2", "");
  program("app", {"cudnnGetVersion"}, at("a/lib/libcudnn.so.8") + rpath(at("a/lib")));
  EXPECT_THAT(only_alarm("damaged-file", {"app"})["message"].get<std::string>(), HasSubstr("libnvrtc.so is unusable"));
}

}  // namespace
}  // namespace gpudeps::testing
