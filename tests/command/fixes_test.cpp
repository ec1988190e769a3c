// The line that each owner of a file gets. The second tier runs such lines with the real installers.
#include <filesystem>

#include "command/sandbox.h"

namespace gpudeps::testing {
namespace {

using ::testing::EndsWith;

class Fixes : public Sandbox {
 protected:
  void make_environment(const std::string& name, const std::string& installed_by = "pip") {
    site = venv(name);
    installer = installed_by;
    set("VIRTUAL_ENV", at(name));
  }
  std::string nccl(const std::string& version, const Strings& options = {}) {
    const std::string folder = wheel(site, "nccl", version, "12", options);
    write(site + "/nvidia_nccl_cu12-" + version + ".dist-info/INSTALLER", installer);
    return folder + "/libnccl.so.3";
  }
  /// A package that needs a function of NCCL 3.28.9, and looks in the wheel and in the bundler.
  std::string user(const std::string& metadata = "") {
    const std::string newer = fake("nccl", "3.28.9", "built with", {"EXPORTS=ncclCommShrink"});
    const std::string file =
        shared(site + "/user/_C.so", {"ncclCommShrink"},
               quoted_path(newer + "/libnccl.so.3") + rpath("$ORIGIN/../nvidia/nccl/lib:$ORIGIN/../bundler/lib"));
    write(distribution(site, "user", "1.0", metadata, "user/_C.so,,\n") + "/INSTALLER", installer);
    remove("built with");
    return file;
  }
  std::string bundler(const std::string& version) {
    const std::string file = fake("nccl", "3.22.3", site + "/bundler", {"NAMES=wheel"}) + "/libnccl.so.3";
    distribution(site, "bundler", version, "", "bundler/lib/libnccl.so.3,," + std::to_string(*file_size(file)) + "\n");
    return file;
  }
  void conda_package(const std::string& prefix, const std::string& name, const Json& record) {
    write(prefix + "/conda-meta/" + name + ".json", record.dump(1));
  }
  void have(const Strings& programs) {
    for (const std::string& name : programs) script("bin/" + name, "");
  }
  /// Of the first finding of `doctor`, with the sandbox's folder taken out.
  std::string fix(Strings paths = {}) {
    paths.insert(paths.begin(), "doctor");
    return replace_all(report(paths)["findings"].at(0).at("fix"), machine.root, "");
  }

  std::string site;
  std::string installer;
};

TEST_F(Fixes, AWheelIsRepairedWithAProgramThatIsAtHand) {
  make_environment("venv", "uv");
  write(nccl("3.22.3"), "cut");
  const std::string pip = "/venv/bin/python3 -m pip install --force-reinstall --no-deps nvidia-nccl-cu12==3.22.3";
  EXPECT_EQ(fix(), pip);
  remove(site + "/pip");
  EXPECT_EQ(fix(), "/venv/bin/python3 -m ensurepip && " + pip);
  have({"uv"});
  EXPECT_EQ(fix(), "uv pip install --python /venv/bin/python3 --reinstall --no-deps nvidia-nccl-cu12==3.22.3");
}

TEST_F(Fixes, UvsCacheIsClearedIfItHoldsTheSameFile) {
  make_environment("venv", "uv");
  have({"uv"});
  std::filesystem::create_hard_link(write(nccl("3.22.3"), "cut"), at("in the cache"));
  EXPECT_THAT(fix(), StartsWith("uv cache clean nvidia-nccl-cu12 && uv pip install"));
}

TEST_F(Fixes, AnUpgradeTakesAPinAndElseStaysWithinTheMajor) {
  make_environment("venv");
  nccl("3.22.3");
  user();
  EXPECT_EQ(fix(), "/venv/bin/python3 -m pip install --no-deps 'nvidia-nccl-cu12>3.22.3,<4'");
  user("Requires-Dist: nvidia-nccl-cu12==3.28.9.1\n");
  EXPECT_THAT(fix(), EndsWith("--no-deps nvidia-nccl-cu12==3.28.9.1"));
}

TEST_F(Fixes, AWheelThatBundlesTheLibraryIsNeitherRemovedNorChanged) {
  make_environment("venv");
  const std::string file = bundler("2.0.1");
  user("Requires-Dist: nvidia-nccl-cu12==3.28.9\nRequires-Dist: bundler==2.6.0\n");
  EXPECT_THAT(fix(), StartsWith("# bundler 2.0.1 carries this file"));
  write(file, "cut");
  EXPECT_EQ(fix(), "/venv/bin/python3 -m pip install --force-reinstall --no-deps bundler==2.0.1");
}

TEST_F(Fixes, AReleaseThatIsNotOnPypiNeedsItsSource) {
  make_environment("project/.venv");
  write(bundler("2.0.1+cu118"), "cut");
  EXPECT_THAT(fix(), AllOf(StartsWith("# bundler 2.0.1+cu118 is not on PyPI"), EndsWith("--index-url URL")));
  write("project/uv.lock",
        "[[package]]\r\nname = \"bundler\"\r\nversion = \"2.0.1+cu118\"\r\n"
        "source = { registry = \"https://example.org/cu118\" }\r\n");
  EXPECT_THAT(fix(), EndsWith("bundler==2.0.1+cu118 --index-url https://example.org/cu118"));
  remove("project/uv.lock");
  const std::string record = site + "/bundler-2.0.1+cu118.dist-info/direct_url.json";
  write(record, R"({"url": "https://example.org/b.whl", "archive_info": {}})");
  EXPECT_THAT(fix(), EndsWith("--no-deps 'bundler @ https://example.org/b.whl'"));
  write(record, R"({"url": "file:///gone/b.whl", "archive_info": {}})");
  EXPECT_THAT(fix(), AllOf(StartsWith("# "), EndsWith("came from file:///gone/b.whl")));
}

TEST_F(Fixes, AWheelsOwnFileIsFoundByTheRulesOfUrls) {
  make_environment("project/.venv");
  write(bundler("2.0.1"), "cut");
  write("caf\u00e9 [1]/b.whl", "");
  const std::string url = "file://localhost" + at("caf%C3%a9%20%5B1%5D/b.whl");
  write(site + "/bundler-2.0.1.dist-info/direct_url.json", Json{{"url", url}, {"archive_info", Json::object()}}.dump());
  EXPECT_THAT(fix(), EndsWith("--no-deps 'bundler @ file://localhost/caf%C3%a9%20%5B1%5D/b.whl'"));
}

TEST_F(Fixes, ALockFileGivesTheSourceOfThisBuildOnThisMachine) {
  make_environment("project/.venv");
  write(bundler("2.0.1"), "cut");
  write("project/wheels/b.whl", "");
  const std::string entry = "[[package]]\nname = 'bundler'\nversion = '2.0.1'\n";
  const std::vector<std::pair<std::string, std::string>> ends{
      {R"(package=[{"name"="Bundler",version='2.0.1',source.registry='https://a/'}])",
       "==2.0.1 --index-url https://a/"},
      {entry + "resolution-markers = [\"sys_platform == 'darwin'\"]\nsource = {registry = 'https://mac'}\n" + entry +
           "resolution-markers = [\"sys_platform == 'linux'\"]\nsource = {registry = 'https://linux'}",
       "--index-url https://linux"},
      {"[[package]]\nname = 'bundler'\nversion = '2.0.1+cpu'\nsource.registry = 'https://cpu'\n" + entry,
       "bundler==2.0.1"},
      {entry + "source.registry = 'wheels'", "--no-index --find-links /project/wheels"},
      {entry + "source.path = 'wheels/b.whl'", "--no-deps /project/wheels/b.whl"},
      {entry + "source = {type = 'url', url = 'https://a/b.whl'}", "'bundler @ https://a/b.whl'"},
      {entry + "source = {type = 'git', url = 'https://a/b.git'}", "bundler 2.0.1, which came from https://a/b.git"}};
  for (const auto& [lock, end] : ends) {
    write("project/uv.lock", lock);
    EXPECT_THAT(fix(), EndsWith(end)) << lock;
  }
  write("project/uv.lock", entry + "[\n");
  EXPECT_THAT(fix(), StartsWith("# /project/uv.lock cannot be read (line 4 is not TOML)"));
}

TEST_F(Fixes, APathThatEndsInALineBreakIsInNoCommand) {
  const std::string whole = fake("nccl", "3.28.9", "whole");
  const std::string app = program("app", {"ncclGetVersion"}, quoted_path(whole + "/libnccl.so.3") + runpath(whole));
  write("cut/libnccl.so.3", "cut");
  set("LD_LIBRARY_PATH", at("cut") + ":" + at("ke\npt"));
  EXPECT_THAT(fix({app}), StartsWith("export LD_LIBRARY_PATH="));
  set("LD_LIBRARY_PATH", at("cut") + ":" + at("kept\n"));
  EXPECT_THAT(fix({app}), StartsWith("# "));
}

TEST_F(Fixes, ALockFileIsFollowedOrChangedThroughItsTool) {
  make_environment("project/.venv", "Poetry 2.1.3");
  nccl("3.22.3");
  user();
  const auto lock = [&](const std::string& version) {
    write("project/poetry.lock", "[[package]]\nname = \"nvidia_nccl_cu12\"\nversion = \"" + version + "\"\n");
  };
  lock("3.28.9");
  EXPECT_EQ(fix(), "/project/.venv/bin/python3 -m pip install --no-deps nvidia-nccl-cu12==3.28.9");
  lock("3.22.3");
  const std::string add = "poetry add --directory /project 'nvidia-nccl-cu12>3.22.3,<4'";
  EXPECT_EQ(fix(), "# once poetry is on PATH, run: " + add);
  have({"poetry"});
  EXPECT_EQ(fix(), add);
}

TEST_F(Fixes, PoetrysEnvironmentInItsCacheBelongsToTheProjectOfItsName) {
  make_environment("cache/my-app-a1B2c3D4-py3.11", "Poetry 2.1.3");
  have({"poetry"});
  nccl("3.22.3");
  user();
  write("work/poetry.lock", "");
  write("work/pyproject.toml", "[project]\nname = \"another\"\n");
  machine.working_folder = at("work");
  EXPECT_THAT(fix(), StartsWith("# in the project's folder, run: poetry add"));
  write("work/pyproject.toml", "[project]\nname = \"My_App\"\n");
  EXPECT_THAT(fix(), StartsWith("poetry add --directory /work "));
}

TEST_F(Fixes, ALockedWheelIsNotRemovedInSilence) {
  make_environment("project/.venv");
  nccl("3.22.3");
  wheel(site, "nccl", "3.28.9", "13");
  write("project/uv.lock", "[[package]]\nname = \"nvidia-nccl-cu12\"\nversion = \"3.22.3\"\n");
  EXPECT_THAT(fix(), StartsWith("# take nvidia-nccl-cu12 out of /project/uv.lock"));
}

TEST_F(Fixes, PixiGetsNeitherPipNorConda) {
  make_environment("work/.pixi/envs/default", "uv-pixi");
  write("work/.pixi/envs/default/conda-meta/pixi", "{}");
  have({"pixi", "conda", "uv"});
  user();
  EXPECT_THAT(fix(), StartsWith("pixi add --manifest-path /work nccl=3 && export"));
  const std::string file = nccl("3.22.3");
  EXPECT_EQ(fix(), "pixi add --manifest-path /work --pypi 'nvidia-nccl-cu12>3.22.3,<4'");
  write(file, "cut");
  EXPECT_EQ(fix(), "pixi reinstall --manifest-path /work --environment default --frozen nvidia-nccl-cu12");
  wheel(site, "nccl", "3.28.9", "13", {"EXPORTS=ncclCommShrink"});
  EXPECT_THAT(fix(), HasSubstr("pip uninstall -y nvidia-nccl-cu12 && pixi reinstall"));
  write("work/pixi.lock", "  name: nvidia-nccl-cu12\n");
  EXPECT_THAT(fix(), StartsWith("# take the package that requires nvidia-nccl-cu12 out"));
  write("work/pixi.toml", "[pypi-dependencies]\nnvidia_nccl_cu12 = \"*\"\n");
  EXPECT_THAT(fix(), StartsWith("pixi remove --manifest-path /work --pypi nvidia-nccl-cu12 && "));
}

TEST_F(Fixes, CondasPackageComesFromItsUrlOnceTheCacheIsCleared) {
  write("conda/lib/libnccl.so.2", "cut");
  write("conda/conda-meta/history", "==> 2026 <==\n# cmd: /opt/bin/micromamba create\n");
  Json record{{"files", {"lib/libnccl.so.2"}},
              {"url", "https://example.org/channel/linux-64/nccl-2.26.2.1-ha4_0.conda"},
              {"extracted_package_dir", at("pkgs/nccl-2.26.2.1-ha4_0")}};
  conda_package("conda", "nccl-2.26.2.1-ha4_0", record);
  const auto steps = [&](const std::string& program) {
    return program + " remove -y -p /conda --force nccl && " + program + " install -y -p /conda " +
           record["url"].get<std::string>();
  };
  EXPECT_THAT(fix({"conda"}), StartsWith("# once conda is on PATH"));
  have({"conda"});
  EXPECT_EQ(fix({"conda"}), steps("conda"));
  have({"micromamba"});
  for (const std::string folder : {"pkgs/nccl-2.26.2.1-ha4_0", "precious"}) {
    write(folder + "/info/index.json", "{}");
    write(folder + "/lib/libnccl.so.2", "cut");
  }
  EXPECT_EQ(fix({"conda"}), "rm -rf /pkgs/nccl-2.26.2.1-ha4_0 && " + steps("micromamba"));
  record["extracted_package_dir"] = at("precious");
  conda_package("conda", "nccl-2.26.2.1-ha4_0", record);
  EXPECT_EQ(fix({"conda"}), steps("micromamba"));
}

TEST_F(Fixes, ALinkToAFileThatIsGoneIsMendedByThatFilesPackage) {
  have({"conda"});
  const std::string kernels = compile("conda/lib/libopenblas.so", "", "-shared -Wl,-soname,libcblas.so.3");
  program("app", {}, link("conda/lib/libcblas.so.3", "libopenblas.so") + runpath(at("conda/lib")));
  remove(kernels);
  conda_package("conda", "libcblas-3.9-h1_0",
                {{"files", {"lib/libcblas.so.3"}}, {"url", "https://example.org/a.conda"}});
  EXPECT_THAT(fix({"app"}), HasSubstr("--force libcblas &&"));
  conda_package("conda", "libopenblas-0.3-h1_0",
                {{"files", {"lib/libopenblas.so"}}, {"url", "https://example.org/b.conda"}});
  EXPECT_THAT(fix({"app"}), HasSubstr("--force libopenblas &&"));
}

TEST_F(Fixes, CondasUpgradeHoldsItsUsersAndTheCudaMajor) {
  have({"mamba"});
  const std::string newer = fake("nccl", "3.28.9", "newer", {"EXPORTS=ncclCommShrink"});
  program("app", {"ncclCommShrink"}, newer + "/libnccl.so.3" + rpath(fake("nccl", "3.22.3", "conda")));
  conda_package("conda", "nccl-3.22.3.1-h0_0", {{"files", {"lib/libnccl.so.3"}}});
  conda_package("conda", "libtorch-2.5.1-cuda_0", {{"depends", {"nccl >=3.20"}}});
  conda_package("conda", "cuda-version-12.4-h0_0", Json::object());
  EXPECT_EQ(fix({"app"}), "mamba install -y -p /conda 'nccl>3.22.3.1,<4' libtorch==2.5.1 cuda-version=12");
}

TEST_F(Fixes, ASystemPythonTakesBackWhatPipPutInTheUsersFolder) {
  link("usr/bin/python3", program("usr/bin/python3.11", {}));
  write("usr/lib/python3.11/site.py", "dist-packages");
  write("usr/lib/python3.11/EXTERNALLY-MANAGED", "");
  site = at("home/.local/lib/python3.11/site-packages");
  write(nccl("3.22.3"), "cut");
  set("PATH", at("usr/bin"));
  const std::string line =
      "/usr/bin/python3 -m pip install --break-system-packages --user --force-reinstall --no-deps "
      "nvidia-nccl-cu12==3.22.3";
  EXPECT_EQ(fix(), "# once /usr/bin/python3 has pip, run: " + line);
  write("usr/lib/python3/dist-packages/pip/__init__.py", "");
  EXPECT_EQ(fix(), line);
}

TEST_F(Fixes, ADebianPackageIsReinstalledAtItsVersion) {
  const std::string file = write("usr/lib/x/libnccl.so.2", "cut");
  write("var/lib/dpkg/info/libnccl2:amd64.list", "/.\n/lib/x/libnccl.so.2\n");
  write("var/lib/dpkg/status",
        "Package: libnccl2\nArchitecture: arm64\nVersion: 1\n\n"
        "Package: libnccl2\nArchitecture: amd64\nVersion: 2.26.2-1+cuda12.8\n");
  have({"apt-get"});
  const std::string line = "apt-get install --reinstall libnccl2:amd64=2.26.2-1+cuda12.8";
  EXPECT_EQ(fix({file}), "# as root, run: " + line);
  have({"sudo"});
  EXPECT_EQ(fix({file}), "sudo " + line);
  machine.is_root = true;
  EXPECT_EQ(fix({file}), line);
}

TEST_F(Fixes, AnRpmPackageIsReinstalledIfRpmKnowsTheFile) {
  const std::string file = write("usr/lib64/libnccl.so.2", "cut");
  machine.is_root = true;
  have({"dnf"});
  script("bin/rpm", "echo file is not owned by any package");
  EXPECT_THAT(fix({file}), StartsWith("# remove the NCCL files"));
  script("bin/rpm", "echo owner libnccl 2.26.2-1+cuda12.8.x86_64");
  EXPECT_EQ(fix({file}), "dnf reinstall libnccl-2.26.2-1+cuda12.8.x86_64");
}

TEST_F(Fixes, AnEmptyFileInAJetsonImageIsTheHostsToMount) {
  const std::string file = write("usr/lib/x/libcudnn.so.8", "");
  EXPECT_THAT(fix({file}), Not(HasSubstr("mount")));
  write("etc/nv_tegra_release", "# R32");
  EXPECT_THAT(fix({file}), AllOf(HasSubstr("the host mounts"), HasSubstr("--runtime nvidia")));
}

TEST_F(Fixes, ACopyForAnotherCudaMajorIsNeverOffered) {
  const std::string runtime = shared(system_folder + "/libcudart.so.11.0", {});
  program("app", {"ncclGetVersion"}, fake("nccl", "3.28.9", "cuda12") + "/libnccl.so.3 " + runtime);
  set("NCCL_HOME", at("cuda12"));
  EXPECT_THAT(only_alarm("not-installed", {"app"})["message"], HasSubstr("3.28.9 for another CUDA major"));
  EXPECT_THAT(fix({"app"}), StartsWith("# install NCCL 3 for CUDA 11"));
  set("NCCL_HOME", parent_of(fake("nccl", "3.22.3", "cuda11", {"CUDA=11.8"})));
  EXPECT_THAT(fix({"app"}), StartsWith("export LD_LIBRARY_PATH=/cuda11/lib"));
}

TEST_F(Fixes, ACopyInAPrefixOfItsOwnBeatsADownload) {
  program("app", {"ncclGetVersion"}, fake("nccl", "3.28.9", "opt/nccl-3.28") + "/libnccl.so.3");
  apply_fix(only_alarm("unreachable", {"app"}));
  EXPECT_TRUE(works("app"));
}

TEST_F(Fixes, AnAbsentLibraryGoesIntoAFolderOfItsOwn) {
  make_environment("venv");
  const std::map<std::string, std::pair<std::string, std::string>> cases{
      {"libcublas.so.12", {"'nvidia-cublas-cu12==12.*'", "cublas12/nvidia/cublas/lib$"}},
      {"libcublas.so.13", {"'nvidia-cublas==13.*'", "cublas13/nvidia/cu13/lib$"}},
      {"libnvinfer.so.10", {"'tensorrt-cu12-libs==10.*'", "tensorrt10/tensorrt_libs$"}}};
  for (const auto& [name, expected] : cases) {
    program("app", {}, shared("gone/" + name, {}));
    EXPECT_THAT(fix({"app"}), HasSubstr(expected.first + " && export LD_LIBRARY_PATH=/venv/opt/" + expected.second));
  }
}

class LoaderFixes : public Fixes {
 protected:
  void SetUp() override {
    Fixes::SetUp();
    good = fake("nccl", "3.28.9", "good", {"EXPORTS=ncclCommShrink"});
    old = fake("nccl", "3.22.3", "old");
    program("app", {"ncclCommShrink"}, good + "/libnccl.so.3" + runpath(good));
  }
  void expect_cure(const std::string& line) {
    EXPECT_FALSE(works("app"));
    EXPECT_EQ(fix({"app"}), line);
    const Json finding = report({"why", "app"})["findings"].at(0);
    EXPECT_EQ(replace_all(finding["fix"], machine.root, ""), line);
    apply_fix(finding);
    EXPECT_TRUE(works("app"));
    EXPECT_THAT(alarms({"app"}), IsEmpty());
  }

  std::string good;
  std::string old;
};

TEST_F(LoaderFixes, HarmfulEntriesGoAndTheRestStays) {
  set("LD_LIBRARY_PATH", old);
  expect_cure("unset LD_LIBRARY_PATH");
  set("LD_LIBRARY_PATH", "/first:old/lib/::" + fake("nccl", "3.1.0", "older") + ":/last");
  expect_cure("export LD_LIBRARY_PATH=/first::/last");
}

TEST_F(LoaderFixes, AHarmfulPreloadGoes) {
  const std::string other = shared("libother.so", {});
  set("LD_PRELOAD", old + "/libnccl.so.3 " + other);
  expect_cure("export LD_PRELOAD=/libother.so");
}

TEST_F(LoaderFixes, AFolderThatGivesSomethingElseStays) {
  program("app", {"ncclCommShrink"}, good + "/libnccl.so.3 " + shared(old + "/libmpi.so.40", {}) + runpath(good));
  set("LD_LIBRARY_PATH", old);
  expect_cure("export LD_LIBRARY_PATH=/good/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}");
}

TEST_F(LoaderFixes, ADamagedCopyGetsTheSameFixFromWhyAndDoctor) {
  write(real_path(old + "/libnccl.so.3"), "cut");
  set("LD_LIBRARY_PATH", old);
  EXPECT_EQ(fix({"old", "app"}), "unset LD_LIBRARY_PATH");
  expect_cure("unset LD_LIBRARY_PATH");
}

class SharedFiles : public Fixes {
 protected:
  /// Two wheels with one extension, of which `last` was installed last.
  void install(const std::string& first, const std::string& last) {
    make_environment("venv");
    const std::string size = std::to_string(*file_size(shared(site + "/package/_C.so", {})));
    distribution(site, first, "1.0", "", "package/_C.so,sha256=a,1\n");
    distribution(site, last, "1.0", "", "package/_C.so,sha256=b," + size + "\n");
  }
};

TEST_F(SharedFiles, ABuildForTheGpuUnderAnotherIsRestored) {
  install("runtime_gpu", "runtime");
  EXPECT_THAT(only_alarm("wheel-overwritten", {})["message"], HasSubstr("the build for the GPU is lost"));
  EXPECT_THAT(fix(), AllOf(HasSubstr("uninstall -y runtime && "), EndsWith("--no-deps runtime-gpu==1.0")));
}

TEST_F(SharedFiles, ABuildForTheGpuOverAnotherIsNoFault) {
  install("runtime", "runtime_gpu");
  EXPECT_THAT(alarms({}), IsEmpty());
}

TEST_F(SharedFiles, TwoFlavoursOfOnePackageAreNoFault) {
  install("vision", "vision_headless");
  EXPECT_THAT(alarms({}), IsEmpty());
}

}  // namespace
}  // namespace gpudeps::testing
