// Faults of Python environments, cured with the real pip.
#include "command/sandbox.h"

namespace gpudeps::testing {
namespace {

class DoctorOnPython : public Sandbox {
 protected:
  void SetUp() override {
    Sandbox::SetUp();
    site = venv();
    set("VIRTUAL_ENV", at("venv"));
  }
  std::string new_wheel() { return wheel(site, "nccl", "3.28.9", "13", {"EXPORTS=ncclCommShrink"}) + "/libnccl.so.3"; }
  std::string framework() {
    return shared(site + "/frame/lib/libframe.so", {"ncclCommShrink"},
                  new_wheel() + rpath("$ORIGIN/../../nvidia/nccl/lib"));
  }
  /// The extension of a package that has its own libsolver.so, which is linked with `arguments`.
  std::string user_of_solver(const std::string& package, const Strings& defines, const Strings& calls,
                             const std::string& arguments = "") {
    std::string code;
    for (const std::string& function : defines) code += "int " + function + "() { return 0; }\n";
    const std::string solver =
        compile(site + "/" + package + "/libsolver.so", code, "-shared -fPIC -Wl,-soname,libsolver.so " + arguments);
    return shared(site + "/" + package + "/_core.abi3.so", calls, solver + rpath("$ORIGIN"));
  }
  /// Whether a process can open these files in this order, as Python does.
  bool imports(const Strings& files) {
    compile("import",
            "#include <dlfcn.h>\nint main(int n, char** v) { for (int i = 1; i < n; ++i) if (!dlopen(v[i], RTLD_NOW)) "
            "return 1; }",
            "-ldl");
    return shell("./import " + join(files, " ")).status == 0;
  }

  std::string site;
};

TEST_F(DoctorOnPython, LoadOrderNamesBothAndTheLostFunctions) {
  const std::string one = framework();
  const std::string other = shared(site + "/other/ext.so", {"ncclGetVersion"}, new_wheel());
  set("LD_LIBRARY_PATH", fake("nccl", "3.28.9", "same", {"EXPORTS=ncclCommShrink"}));
  EXPECT_THAT(diagnosis({}), IsEmpty());
  set("LD_LIBRARY_PATH", fake("nccl", "3.22.3", "cluster"));
  EXPECT_TRUE(imports({one, other}));
  EXPECT_FALSE(imports({other, one}));
  const Json finding = only_alarm("load-order", {});
  EXPECT_THAT(finding["message"], AllOf(StartsWith("frame will not load if other"), HasSubstr("ncclCommShrink")));
  EXPECT_THAT(finding["paths"], ::testing::IsSupersetOf({one, other}));
  apply_fix(finding);
  EXPECT_TRUE(imports({other, one}));
  EXPECT_THAT(diagnosis({}), IsEmpty());
}

TEST_F(DoctorOnPython, LoadOrderOfAnyLibraryCountsWhereASymbolIsLost) {
  const std::string early = user_of_solver("early", {"solve"}, {"solve"});
  const std::string late = user_of_solver("late", {"solve", "refine"}, {"solve"});
  EXPECT_THAT(diagnosis({}), IsEmpty());

  user_of_solver("late", {"solve", "refine"}, {"refine"});
  EXPECT_TRUE(imports({late, early}));
  EXPECT_FALSE(imports({early, late}));
  const Json finding = only_alarm("load-order", {});
  EXPECT_EQ(finding["message"],
            "late will not load if early is imported first, whose libsolver.so does not have refine");
  apply_fix(finding);
  EXPECT_TRUE(imports({early, late}));
  EXPECT_THAT(diagnosis({}), IsEmpty());
}

TEST_F(DoctorOnPython, LoadOrderCountsALostVersion) {
  const auto versioned = [&](const std::string& version) {
    return "-Wl,--version-script," + write(version, version + " { global: *; };");
  };
  const std::string early = user_of_solver("early", {"solve"}, {}, versioned("SOLVER_1"));
  const std::string late = user_of_solver("late", {"solve"}, {"solve"}, versioned("SOLVER_2"));
  EXPECT_FALSE(imports({early, late}));
  EXPECT_THAT(only_alarm("load-order", {})["message"], HasSubstr("does not have SOLVER_2"));
}

TEST_F(DoctorOnPython, LoadOrderPreloadsNoCopyThatWouldBreakSomethingElse) {
  const std::string early = user_of_solver("early", {"solve"}, {"solve"});
  const std::string late = user_of_solver("late", {"refine"}, {"refine"});
  EXPECT_FALSE(imports({late, early}));
  EXPECT_THAT(only_alarm("load-order", {})["fix"], StartsWith("# neither copy serves both"));

  // This copy finds what it needs only through its extension's RPATH.
  const std::string helper = compile(site + "/late/libhelper.so", "", "-shared -Wl,-soname,libhelper.so");
  user_of_solver("late", {"solve", "refine"}, {"refine"}, helper);
  EXPECT_TRUE(imports({late, early}));
  EXPECT_EQ(only_alarm("load-order", {})["fix"], "# import late before anything imports early");
}

TEST_F(DoctorOnPython, LoadOrderIsOneFindingForTwoPackagesAndWeighsAllThatACopyBringsIn) {
  for (const std::string name : {"early", "late"}) {
    const std::string base = compile(site + "/" + name + "/libzbase.so", "int " + name + "() { return 0; }",
                                     "-shared -fPIC -Wl,-soname,libzbase.so");
    const Strings defines = name == "late" ? Strings{"solve", "refine"} : Strings{"solve"};
    user_of_solver(name, defines, defines, "-Wl,--no-as-needed " + base + rpath("$ORIGIN"));
    shared(site + "/" + name + "/_more.abi3.so", {name}, base + rpath("$ORIGIN"));
  }
  EXPECT_THAT(only_alarm("load-order", {})["fix"], StartsWith("# neither copy serves both"));
}

TEST_F(DoctorOnPython, LoadOrderPassesOverWhatWillNotComeFirst) {
  user_of_solver("late", {"solve", "refine"}, {"refine"});
  user_of_solver("early/tests", {"solve"}, {"solve"});
  EXPECT_THAT(alarms({}), IsEmpty());
  user_of_solver("early", {"solve"}, {"solve"});
  EXPECT_THAT(alarms({}), ElementsAre("warning:load-order"));
  distribution(site, "early", "1.0", "Requires-Dist: late\n");
  EXPECT_THAT(alarms({}), IsEmpty());
}

TEST_F(DoctorOnPython, LoadOrderPassesOverAFileThatIsItselfReplaced) {
  Strings extensions;
  for (const std::string name : {"early", "late"}) {
    const std::string folder = site + "/" + name;
    const std::string base =
        compile(folder + "/libbase.so", "int " + name + ";", "-shared -fPIC -Wl,-soname,libbase.so");
    const std::string solver =
        compile(folder + "/libsolver.so", replace_all("extern int NAME; int* used = &NAME;", "NAME", name),
                "-shared -fPIC -Wl,-soname,libsolver.so " + base);
    extensions.push_back(shared(folder + "/_core.abi3.so", {}, solver + rpath("$ORIGIN")));
  }
  EXPECT_TRUE(imports(extensions));
  EXPECT_THAT(diagnosis({}), IsEmpty());
}

TEST_F(DoctorOnPython, ARivalThatHoldsWhatAPluginLacksIsNotTakenAsImportedFirst) {
  user_of_solver("early", {"solve"}, {"solve"});
  user_of_solver("late", {"solve", "refine"}, {"refine"});
  const std::string extra =
      compile(site + "/early/libextra.so", "",
              "-shared -Wl,-soname,libextra.so,--no-as-needed " + site + "/early/libsolver.so" + rpath("$ORIGIN"));
  shared(site + "/late/libplugin.so", {"refine"}, site + "/late/libsolver.so " + extra + rpath("$ORIGIN"));
  EXPECT_THAT(diagnosis({}), ElementsAre("warning:load-order", "note:unreachable"));
}

TEST_F(DoctorOnPython, APackageThatHoldsWhatIsNotFoundIsTakenAsImportedFirst) {
  set("LD_LIBRARY_PATH", fake("nccl", "3.22.3", "cluster"));
  const std::string extension = shared(site + "/addon/_C.so", {"ncclCommShrink"}, framework() + " " + new_wheel());
  EXPECT_TRUE(imports({framework(), extension}));
  EXPECT_THAT(diagnosis({}), IsEmpty());
  EXPECT_THAT(loads("addon"), ElementsAre("libnccl.so.3 3.28.9 RPATH"));
}

TEST_F(DoctorOnPython, ImportingNvidiasWheelLoadsNothing) {
  const std::string extension = shared(site + "/addon/_C.so", {"ncclGetVersion"}, new_wheel());
  EXPECT_FALSE(imports({extension}));
  apply_fix(only_alarm("unreachable", {}));
  EXPECT_TRUE(imports({extension}));
}

TEST_F(DoctorOnPython, WhatAFileGoneFromAWheelCausesHasTheWheelsFix) {
  framework();
  remove(new_wheel());
  const Json findings = report({"doctor", site})["findings"];
  EXPECT_THAT(diagnosis({site}), ElementsAre("error:wheel-overwritten", "error:not-installed"));
  EXPECT_EQ(report({"why", "frame"})["findings"][0]["code"], "wheel-overwritten");
  EXPECT_EQ(findings[1]["fix"], findings[0]["fix"]);
}

TEST_F(DoctorOnPython, AnAbsentWheelIsInstalledAsItIsPinned) {
  framework();
  remove(site + "/nvidia");
  remove(site + "/nvidia_nccl_cu13-3.28.9.dist-info");
  distribution(site, "frame", "1.0", "Requires-Dist: nvidia-nccl-cu13==3.28.9\n");
  EXPECT_THAT(only_alarm("not-installed", {})["fix"], ::testing::EndsWith("--no-deps nvidia-nccl-cu13==3.28.9"));
}

TEST_F(DoctorOnPython, OfTwoWheelsTheOneWithTheFunctionsIsKept) {
  framework();
  wheel(site, "nccl", "3.22.3", "12");
  EXPECT_THAT(report({"doctor"})["findings"][0]["fix"],
              AllOf(HasSubstr("uninstall -y nvidia-nccl-cu12"), ::testing::EndsWith("cu13==3.28.9")));
}

TEST_F(DoctorOnPython, OneFixSettlesThreeReleases) {
  framework();
  shared(site + "/oldest/ext.so", {}, new_wheel() + runpath(fake("nccl", "3.1.0", "oldest")));
  shared(site + "/older/ext.so", {}, new_wheel() + rpath(fake("nccl", "3.22.3", "older")));
  apply_fix(only_alarm("load-order", {}));
  EXPECT_THAT(alarms({}), IsEmpty());
}

TEST_F(DoctorOnPython, APackagesFolderIsJudgedAsTheInterpreterLoadsIt) {
  shared(site + "/addon/_C.so", {"ncclGetVersion"}, new_wheel());
  only_alarm("unreachable", {site + "/addon"});
  venv("venv", rpath(parent_of(new_wheel())));
  EXPECT_THAT(diagnosis({site + "/addon", site + "/nvidia/nccl"}), IsEmpty());
}

TEST_F(DoctorOnPython, ABundledLibraryIsJudgedWithTheExtensionThatReachesIt) {
  const std::string inner = shared(site + "/a.libs/libinner.so", {"ncclCommShrink"}, new_wheel());
  EXPECT_TRUE(imports({shared(site + "/b/ext.so", {}, inner + rpath("$ORIGIN/../a.libs:$ORIGIN/../nvidia/nccl/lib"))}));
  EXPECT_THAT(diagnosis({}), IsEmpty());
}

TEST_F(DoctorOnPython, AWheelOverCondasCopyThatBringsInAnOldRuntimeIsRemoved) {
  write("old.map", "V_1 { one; };");
  write("new.map", "V_1 { one; }; V_2 { two; };");
  const auto runtime = [&](const std::string& folder, const std::string& map) {
    return compile(folder + "/libruntime.so.6", "int one() { return 0; } int two() { return 0; }",
                   "-shared -fPIC -Wl,-soname,libruntime.so.6,--version-script=" + map);
  };
  venv("venv", rpath("$ORIGIN/../lib"));
  fake("cudnn", "9.10.2", "venv");
  shared(site + "/torch/_C.so", {"two"}, runtime("venv/lib", "new.map") + " venv/lib/libcudnn.so.9");
  shared(site + "/torch/lib/libtorch_global_deps.so", {}, shared("venv/lib/libcudart.so.12", {}));
  distribution(site, "torch", "2.14.0");
  EXPECT_THAT(diagnosis({}), IsEmpty());
  wheel(site, "cudnn", "9.19.0", "12", {"FLAGS=-Wl,--no-as-needed;" + runtime(system_folder, "old.map")});
  const Json finding = only_alarm("runtime-too-old", {});
  EXPECT_THAT(finding["message"], HasSubstr("nvidia/cudnn/lib/libcudnn.so.9 brings that in first"));
  EXPECT_THAT(finding["fix"], ::testing::EndsWith("-m pip uninstall -y nvidia-cudnn-cu12"));
}

TEST_F(DoctorOnPython, WheelsWithTheSameBytesOrOtherSharedFilesAreNoConflict) {
  new_wheel();
  const std::string record = bytes_of(site + "/nvidia_nccl_cu13-3.28.9.dist-info/RECORD");
  distribution(site, "twin", "1", "", record + "nvidia/__init__.py,sha256=a,1\n");
  distribution(site, "other", "1", "", "nvidia/__init__.py,sha256=b,2\nother/libnccl-net.so,sha256=c,3\n");
  EXPECT_THAT(diagnosis({}), IsEmpty());
}

class DoctorWithPip : public Sandbox {
 protected:
  void SetUp() override {
    Sandbox::SetUp();
    // Installing pip would take most of a test's time, so the venv borrows it.
    const Outcome made =
        shell("python3 -m venv --without-pip 'my env' && python3 -c 'import pip; print(*pip.__path__)'");
    if (made.status != 0) GTEST_SKIP() << "no Python with venv and pip";
    site = glob_below(at("my env"), "lib/python3*/site-packages").at(0);
    link(site + "/pip", std::string(trim(made.out)));
    for (const auto& [name, value] : std::map<std::string, std::string>{{"VIRTUAL_ENV", at("my env")},
                                                                        {"PIP_NO_INDEX", "1"},
                                                                        {"PIP_FIND_LINKS", at("index")},
                                                                        {"PIP_CONFIG_FILE", "/dev/null"}}) {
      set(name, value);
    }
  }
  void publish(const std::string& library, const std::string& version, const std::string& cuda,
               const Strings& options = {}) {
    const std::string name = "nvidia_" + library + "_cu" + cuda + "-" + version;
    wheel(at(name), library, version, cuda, options);
    write(name + "/" + name + ".dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n");
    ASSERT_EQ(
        shell("mkdir -p index && cd " + name + " && python3 -m zipfile -c ../index/" + name + "-py3-none-any.whl *")
            .status,
        0);
  }
  void pip(const std::string& arguments) { ASSERT_EQ(shell("'my env/bin/python' -m pip " + arguments).status, 0); }

  std::string site;
};

TEST_F(DoctorWithPip, AnOverwrittenWheelIsRestoredToWhatAPackagePins) {
  publish("nccl", "3.28.9", "13", {"EXPORTS=ncclCommShrink"});
  publish("nccl", "3.22.3", "12");
  pip("install nvidia-nccl-cu13");
  distribution(site, "frame", "1.0", "Requires-Dist: nvidia-nccl-cu13==3.28.9\n");
  const std::string folder = site + "/nvidia/nccl/lib";
  program("app", {"ncclCommShrink"}, quoted_path(folder + "/libnccl.so.3") + runpath(folder));
  for (const std::string then : {"", "uninstall -y nvidia-nccl-cu13"}) {
    pip("install nvidia-nccl-cu12");
    if (!then.empty()) pip(then);
    EXPECT_FALSE(works("app"));
    const Json finding = only_alarm("wheel-overwritten", {});
    EXPECT_THAT(finding["message"], HasSubstr(then.empty() ? "is NCCL 3.22.3 now" : "is gone"));
    apply_fix(finding);
    EXPECT_TRUE(works("app"));
    EXPECT_THAT(diagnosis({}), IsEmpty());
  }
}

TEST_F(DoctorWithPip, TwoRecordsOfOneWheelBecomeOne) {
  publish("nccl", "3.22.3", "12");
  pip("install nvidia-nccl-cu12");
  publish("nccl", "3.28.9", "12", {"EXPORTS=ncclCommShrink"});
  pip("install --ignore-installed nvidia-nccl-cu12");
  apply_fix(only_alarm("wheel-overwritten", {}));
  EXPECT_THAT(diagnosis({}), IsEmpty());
  EXPECT_EQ(report({"list"})["installs"][0]["version"], "3.28.9");
}

TEST_F(DoctorWithPip, APinnedWheelThatIsGoneIsInstalledThoughTheMachineHasACopy) {
  publish("nccl", "3.28.9", "13");
  set("NCCL_HOME", parent_of(fake("nccl", "3.22.3", "cluster", {"CUDA=13.0"})));
  shared(site + "/frame/ext.so", {"ncclGetVersion"}, "cluster/lib/libnccl.so.3" + rpath("$ORIGIN/../nvidia/nccl/lib"));
  distribution(site, "frame", "1.0", "Requires-Dist: nvidia-nccl-cu13==3.28.9\n");
  apply_fix(only_alarm("not-installed", {}));
  EXPECT_THAT(loads("frame"), ElementsAre("libnccl.so.3 3.28.9 RPATH"));
}

TEST_F(DoctorWithPip, AMissingMajorIsInstalledBesideTheOneThatIsThere) {
  publish("cudnn", "10.1.0", "12");
  publish("cudnn", "11.0.0", "12");
  pip("install nvidia-cudnn-cu12");
  program("app", {"cudnnCreateTensorDescriptor"}, "nvidia_cudnn_cu12-10.1.0/nvidia/cudnn/lib/libcudnn.so.10");
  EXPECT_FALSE(works("app"));
  apply_fix(only_alarm("not-installed", {"app"}));
  EXPECT_TRUE(works("app"));
  EXPECT_TRUE(is_file(site + "/nvidia/cudnn/lib/libcudnn.so.11"));
}

TEST_F(DoctorWithPip, AWheelThatIsTooOldIsUpgraded) {
  publish("nccl", "3.22.3", "12");
  pip("install nvidia-nccl-cu12");
  publish("nccl", "3.28.9", "12", {"EXPORTS=ncclCommShrink"});
  program("app", {"ncclCommShrink"},
          "nvidia_nccl_cu12-3.28.9/nvidia/nccl/lib/libnccl.so.3" + runpath(site + "/nvidia/nccl/lib"));
  EXPECT_FALSE(works("app"));
  apply_fix(only_alarm("missing-symbol", {"app"}));
  EXPECT_TRUE(works("app"));
}

}  // namespace
}  // namespace gpudeps::testing
