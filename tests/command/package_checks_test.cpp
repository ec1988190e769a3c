// What packages check and need, and the fixes that name it.
#include <sys/stat.h>

#include <filesystem>

#include "command/sandbox.h"
#include "packages/packages.h"

namespace gpudeps::testing {
namespace {

using ::testing::EndsWith;

class PackageChecks : public Sandbox {
 protected:
  void SetUp() override {
    Sandbox::SetUp();
    site = venv();
    set("VIRTUAL_ENV", at("venv"));
  }
  /// A package whose import loads one module. It needs libraries that are nowhere.
  void needing(const std::string& name, const Strings& absent, const std::string& metadata = "",
               std::string arguments = "") const {
    for (const std::string& library : absent) arguments += " " + shared("gone/" + library, {});
    shared(site + "/" + name + "/_C.so", {}, arguments);
    write(site + "/" + name + "/__init__.py", "from . import _C\n");
    distribution(site, name, "1.0", metadata, name + "/_C.so,,\n");
    if (!absent.empty()) remove("gone");
  }
  void companion(const std::string& name, const std::string& version, const std::string& library) const {
    write(site + "/" + name + "/version.py", "__version__ = '" + version + "'\n");
    shared(site + "/" + name + "/" + library, {});
    for (const std::string& old : glob_below(site, name + "-*")) remove(old);
    distribution(site, name, split(version, "+")[0], "Requires-Dist: torch==2.9.1\n");
  }

  std::string site;
  const Strings h100{"--gpu", "sm_90", "--driver", "580.65.06"};
};

TEST(PackageFiles, ASlipIsRefusedByItsKey) {
  const std::string least = "name = 'a'\ndistributions = ['a']\nfolders = ['a']\n";
  EXPECT_EQ(parse_package(least).import_name, "a");
  for (const auto& [more, key] : std::map<std::string, std::string>{{"frist = '1'", "frist"},
                                                                    {"first = 1", "first"},
                                                                    {"[[step]]\ndo = 'lode'", "lode"},
                                                                    {"[[step]]\nchoose = 'nobody'", "nobody"},
                                                                    {"[[refuses]]\nlibrary = 'cudn'", "cudn"}}) {
    EXPECT_THAT([&] { parse_package(least + more); }, ::testing::ThrowsMessage<FormatError>(HasSubstr(key)));
  }
}

TEST_F(PackageChecks, JaxLosesTheGpuToALibraryThatItsCheckCannotOpen) {
  distribution(site, "jax", "0.7.2");
  write(site + "/jax/__init__.py", "");
  shared(site + "/jax_plugins/xla_cuda13/xla_cuda_plugin.so", {});
  shared(site + "/jax_cuda13_plugin/_versions.so", {});
  wheel(site, "cudnn", "9.19.0", "13");
  const std::string folder = site + "/nvidia/cu13/lib/";
  for (const char* name : {"libcudart.so.13", "libcufft.so.12", "libcupti.so.13", "libcublas.so.13"})
    shared(folder + name, {});
  const std::string link = compile(folder + "libnvJitLink.so.13", "int __nvJitLinkCreate_13_0() { return 0; }",
                                   "-shared -fPIC -Wl,-soname,libnvJitLink.so.13");
  shared(folder + "libcusparse.so.12", {"__nvJitLinkCreate_13_0"}, link + runpath("$ORIGIN"));
  EXPECT_EQ(verdict_on("jax", h100), "true true -");
  set("LD_LIBRARY_PATH", parent_of(shared("module/libnvJitLink.so.13", {})));
  EXPECT_EQ(verdict_on("jax", h100), "true false missing-symbol");
  EXPECT_EQ(only_problem(h100)["fix"], "unset LD_LIBRARY_PATH");
  set("JAX_SKIP_CUDA_CONSTRAINTS_CHECK", "1");
  EXPECT_THAT(alarms(h100), IsEmpty());
}

TEST_F(PackageChecks, TensorFlowsHeaderNamesItsLibrariesAndItsExtraBringsThemAll) {
  shared(site + "/tensorflow/python/_pywrap_tensorflow_internal.so", {},
         shared(site + "/tensorflow/libtensorflow_framework.so.2", {}) + runpath("$ORIGIN/.."));
  write(site + "/tensorflow/python/platform/build_info.py", "build_info = [('is_cuda_build', True)]\n");
  write(site + "/tensorflow/include/third_party/gpus/cuda/cuda_config.h", "#define TF_CUFFT_VERSION \"77\"\n");
  std::string metadata;
  for (const std::string name : {"cublas", "cuda-runtime", "cudnn", "cufft", "cusolver", "cusparse"})
    metadata += "Requires-Dist: nvidia-" + name + "-cu12>=1; extra == \"and-cuda\"\n";
  distribution(site, "tensorflow", "2.22.1", metadata);
  EXPECT_THAT(gpudeps({"doctor", "--gpu", "sm_90"}).out, HasSubstr("libcufft.so.77"));
  EXPECT_THAT(only_problem(h100)["fix"].get<std::string>(),
              AllOf(HasSubstr("install 'nvidia-cublas-cu12>=1' "), EndsWith("'nvidia-cusparse-cu12>=1'")));
}

TEST_F(PackageChecks, AWheelWithALoaderOfItsOwnIsOpenedBeforeItsUsers) {
  const std::string library = shared(site + "/nvidia/libpack/lib64/libpack.so.5", {});
  distribution(site, "nvidia-libpack", "5.0", "", "nvidia/libpack/lib64/libpack.so.5,,\n");
  needing("frames", {}, "Requires-Dist: nvidia-libpack\n", library);
  EXPECT_THAT(alarms({"frames"}), ElementsAre("error:unreachable"));
  write(site + "/nvidia/libpack/load.py", "");
  EXPECT_THAT(alarms({"frames"}), IsEmpty());
}

TEST_F(PackageChecks, VariantsForOtherReleasesOfALibraryAreNoAlarm) {
  const std::string nccl = fake("nccl", "2.22.3", "nccl");
  for (const char* release : {"24", "25"})
    shared(site + "/addon/libaddon_" + release + ".so", {"ncclGone"}, nccl + "/libnccl.so.2" + runpath(nccl));
  write(site + "/addon/__init__.py", "");
  EXPECT_THAT(alarms({"addon"}), IsEmpty());
  remove(site + "/addon/libaddon_24.so");
  EXPECT_THAT(alarms({"addon"}), ElementsAre("error:missing-symbol"));
}

TEST_F(PackageChecks, LooseLibrariesOfOneWheelStandInForEachOther) {
  const std::string old = shared("gone/libcudart.so.12", {});
  const std::string own = shared(site + "/nvidia/cu13/lib/libcudart.so.13", {});
  shared(site + "/hook.abi3.so", {}, old);
  shared(site + "/hook_cu13.abi3.so", {}, own + runpath(parent_of(own)));
  remove("gone");
  distribution(site, "saver", "1.0", "", "hook.abi3.so,,\nhook_cu13.abi3.so,,\n");
  EXPECT_THAT(alarms({}), IsEmpty());
  remove(site + "/hook_cu13.abi3.so");
  EXPECT_THAT(alarms({}), ElementsAre("error:not-installed"));
}

TEST_F(PackageChecks, CufftIsNotJudgedByItsOneFatbinButCublasIs) {
  const std::string fft = shared(site + "/torch-libs/libcufft.so.11", {});
  const std::string blas = shared(site + "/torch-libs/libcublas.so.12", {});
  with_code(fft, {"sm_52"});
  program("app", {}, fft + " " + blas + rpath(site + "/torch-libs"));
  EXPECT_THAT(alarms({"app", "--gpu", "sm_90"}), IsEmpty());
  with_code(blas, {"sm_52"});
  EXPECT_THAT(alarms({"app", "--gpu", "sm_90"}), ElementsAre("error:no-gpu-code"));
}

TEST_F(PackageChecks, TorchRefusesAnEarlierMinorOfCudnnButNotAnEarlierPatch) {
  const std::string own = wheel(site, "cudnn", "9.10.2");
  torch_build(site, "2.8.0+cu128", {"sm_90"}, own + "/libcudnn.so.9");
  distribution(site, "torch", "2.8.0+cu128", "Requires-Dist: nvidia-cudnn-cu12==9.10.2.21\n");
  set("LD_LIBRARY_PATH", fake("cudnn", "9.10.1", "patch"));
  EXPECT_THAT(alarms({"torch"}), ElementsAre("warning:older-than-built"));
  set("LD_LIBRARY_PATH", fake("cudnn", "9.1.0", "minor"));
  EXPECT_THAT(alarms({"torch"}), ElementsAre("error:older-than-built"));
  set("PYTORCH_SKIP_CUDNN_COMPATIBILITY_CHECK", "1");
  EXPECT_THAT(alarms({"torch"}), ElementsAre("warning:older-than-built"));
}

TEST_F(PackageChecks, TorchsCompanionsRefuseAnotherCuda) {
  torch_build(site, "2.9.1+cu128");
  companion("torchvision", "0.24.1+cu126", "_C.so");
  EXPECT_EQ(verdict_on("torchvision", h100), "true true -");
  companion("torchvision", "0.24.1+cu130", "_C.so");
  EXPECT_EQ(verdict_on("torchvision", h100), "false false cuda-mismatch");
  EXPECT_THAT(only_problem(h100)["fix"].get<std::string>(),
              HasSubstr("--no-deps torchvision==0.24.1+cu128 --index-url"));
  companion("torchaudio", "2.9.1+cu126", "lib/libtorchaudio.so");
  EXPECT_EQ(verdict_on("torchaudio", h100), "false false cuda-mismatch");
}

TEST_F(PackageChecks, AnExtensionForAnotherCudaIsCuredByItsOtherBuild) {
  torch_build(site, "2.9.1+cu130");
  needing("kernels", {"libcudart.so.12"}, "", site + "/torch/lib/libtorch_cuda.so");
  EXPECT_THAT(only_problem({})["fix"], StartsWith("# install the build of kernels for CUDA 13"));
  // The same files, built in a project's folder.
  std::filesystem::create_directories(at("project"));
  std::filesystem::rename(site + "/kernels", at("project/kernels"));
  remove(site + "/kernels-1.0.dist-info");
  write("project/setup.py", "");
  write(site + "/project.pth", at("project"));
  EXPECT_THAT(only_problem({})["fix"].get<std::string>(), EndsWith("--no-deps -e " + at("project")));
}

TEST_F(PackageChecks, AnAbsentLibraryIsCuredByTheWheelThatIsRequiredHere) {
  needing("frames", {"libcudf.so"},
          "Requires-Dist: libcudf-cu11==1.*; sys_platform == 'win32'\nRequires-Dist: libcudf-cu12==25.4.*\n");
  EXPECT_THAT(only_problem({})["fix"].get<std::string>(), EndsWith("pip install 'libcudf-cu12==25.4.*'"));
}

TEST_F(PackageChecks, SystemLibrariesAreOneProblemWithOneLine) {
  needing("vision", {"libGL.so.1", "libgthread-2.0.so.0"});
  needing("sound", {"libsndfile.so.1"});
  machine.is_root = true;
  script("bin/dnf", "");
  EXPECT_EQ(only_problem({})["fix"], "dnf install -y glib2 libglvnd-glx libsndfile");
  script("bin/apt-get", "");
  EXPECT_EQ(only_problem({})["fix"], "apt-get update && apt-get install -y libgl1 libglib2.0-0 libsndfile1");
}

TEST_F(PackageChecks, CondaHasCuda11InOnePackage) {
  write("venv/conda-meta/history", "");
  script("bin/conda", "");
  needing("old", {"libcudart.so.11.0"});
  EXPECT_THAT(only_problem({})["fix"].get<std::string>(), HasSubstr(" cudatoolkit=11 "));
}

TEST_F(PackageChecks, EveryProgramOfACondaPackageForAGpuIsExamined) {
  program("venv/bin.AVX2_256/md", {}, shared("gone/libcufft.so.11", {}));
  remove("gone");
  write("venv/conda-meta/md-1.0-0.json", R"({"depends": ["libcufft >=11"], "files": ["bin.AVX2_256/md"]})");
  EXPECT_EQ(verdict_on("md", {}), "false false not-installed");
}

TEST_F(PackageChecks, AnExtensionForNumpy1FailsUnderNumpy2) {
  const auto with_texts = [&](const std::string& texts) {
    compile(site + "/fast/_C.so", "const char* texts[] = {" + texts + "}; void PyInit__C() {}", "-shared -fPIC");
    return verdict_on("fast", {"fast"});
  };
  needing("fast", {});
  const std::string numpy = distribution(site, "numpy", "1.26.4");
  EXPECT_EQ(with_texts(R"("numpy.core._multiarray_umath")"), "true false -");
  remove(numpy);
  distribution(site, "numpy", "2.1.3");
  EXPECT_EQ(with_texts(R"("numpy._core._multiarray_umath", "numpy.core._multiarray_umath")"), "true false -");
  EXPECT_EQ(with_texts(R"("numpy.core.multiarray", "_ARRAY_API")"), "true false -") << "old pybind11";
  EXPECT_EQ(with_texts(R"("numpy.core.multiarray failed to import", "size changed")"), "false false numpy-abi");
  EXPECT_THAT(only_problem({})["fix"].get<std::string>(), EndsWith("'numpy<2'"));
  distribution(site, "modern", "1.0", "Requires-Dist: numpy>=2\n");
  EXPECT_THAT(only_problem({})["fix"], StartsWith("# install a release of fast"));
}

TEST_F(PackageChecks, NcclNeedsVerbsOnlyWithAnAdapter) {
  const std::string nccl = fake("nccl", "3.28.9", "a");
  program("app", {"ncclGetVersion"}, nccl + "/libnccl.so.3" + runpath(nccl));
  EXPECT_THAT(alarms({"./app"}), IsEmpty());
  write("dev/infiniband/uverbs0", "");
  EXPECT_THAT(only_alarm("missing-dependency", {"./app"})["fix"].get<std::string>(), HasSubstr("libibverbs1"));
  write("etc/nccl.conf", "NCCL_IB_DISABLE=1\n");
  EXPECT_THAT(alarms({"./app"}), IsEmpty());
}

TEST_F(PackageChecks, NcclsLaterKindsOfPluginAreFollowed) {
  const std::string strings = write("strings.c", R"(const char* apis[] = {"ncclNetPlugin_v11", "ncclGinPlugin_v14"};)");
  const std::string nccl = fake("nccl", "2.30.7", "a", {"FLAGS=" + strings});
  program("app", {"ncclGetVersion"}, nccl + "/libnccl.so.2" + runpath(nccl));
  set("LD_LIBRARY_PATH", parent_of(compile("gin/libnccl-gin-mine.so", "void* ncclGinPlugin_v14;", "-shared -fPIC")));
  set("NCCL_GIN_PLUGIN", "absent,mine");
  EXPECT_EQ(report({"why", "./app"})["plugins"][0]["api"], 14);
  compile("gin/libnccl-gin-mine.so", "void* ncclGinPlugin_v11;", "-shared -fPIC");
  EXPECT_THAT(alarms({"./app"}), ElementsAre("warning:plugin-unusable"));
}

TEST_F(PackageChecks, CompilersAreJudgedWithoutRunningThem) {
  torch_build(site, "2.9.1+cu128");
  write(site + "/torch/utils/cpp_extension.py", "");
  const auto notes = [&] { return gpudeps({"doctor", "--verbose", "--gpu", "sm_90", "--driver", "580.65.06"}).out; };
  EXPECT_THAT(notes(), HasSubstr("will find no nvcc"));
  set("CUDA_HOME", at("cuda"));
  script("cuda/bin/nvcc", "touch ran # Cuda compilation tools, release 12.4, V12.4.131");
  write("cuda/include/crt/host_config.h", "#if __GNUC__ > 13\n");
  link("bin/gcc", script("bin/gcc-14", "touch ran"));
  EXPECT_THAT(notes(), HasSubstr("an nvcc that refuses GCC 14"));
  link("bin/gcc", script("bin/gcc-13", "touch ran"));
  EXPECT_THAT(notes(), Not(HasSubstr("build-tool")));

  write(site + "/triton/runtime/build.py", "");
  shared(site + "/triton/_C/libtriton.so", {});
  distribution(site, "triton", "3.5.1");
  set("CC", "absent-cc");
  EXPECT_THAT(notes(), HasSubstr("triton 3.5.1 will find no C compiler"));
  EXPECT_FALSE(is_present(at("ran")));
}

TEST_F(PackageChecks, AScriptStandsForItsInterpreterAndItsImports) {
  needing("server", {"libcudart.so.12"});
  needing("spare", {"libabsent.so.1"});
  machine.environment.erase("VIRTUAL_ENV");
  const std::string imports = "from server.cli import main\ntry:\n    import spare\nexcept ImportError:\n    pass\n";
  chmod(write("bin/serve", "#!" + at("venv/bin/python3") + "\n" + imports).c_str(), 0755);
  EXPECT_EQ(verdict_on("server", {"serve"}), "false false not-installed");
  EXPECT_EQ(verdict_on("spare", {"serve"}), "none");
  set("VIRTUAL_ENV", at("venv"));
  EXPECT_EQ(report({"why", write("train.py", imports)})["findings"][0]["code"], "not-installed");

  const Outcome wrapper = gpudeps({"why", script("run.sh", "set -e\nexec env A=1 /opt/train \"$@\"")});
  EXPECT_THAT(wrapper.out,
              AllOf(HasSubstr("unknown"), HasSubstr("seems to start /opt/train"), Not(HasSubstr("No faults"))));
}

TEST_F(PackageChecks, AScriptImportsWhatLiesBesideItFirst) {
  torch_build(site, "2.9.1+cu128");
  write("project/model.py", "import torch\nfrom ops import _C\n");
  const Strings asked{write("project/train.py", "import model\n"), "--gpu", "sm_90", "--driver", "580.65.06"};
  write("project/torch/data/libempty.so.1", "");
  EXPECT_EQ(verdict_on("torch", asked), "true true -") << "a mere folder of that name does not count";
  EXPECT_THAT(alarms(asked), IsEmpty());

  write("project/ops/__init__.py", "from . import _C\n");
  shared("project/ops/_C.so", {}, shared("gone/libabsent.so.1", {}));
  remove("gone");
  EXPECT_EQ(verdict_on("ops", asked), "false false not-installed");
  EXPECT_EQ(verdict_on("ops", {link("bin/train.py", asked[0])}), "false false not-installed");
  set("PYTHONSAFEPATH", "1");
  EXPECT_EQ(verdict_on("ops", asked), "none");
}

TEST_F(PackageChecks, APackageDoesNotImportWithoutThoseThatItImports) {
  needing("arrays", {});
  needing("plots", {"libabsent.so.1"});
  distribution(site, "boost", "1.0", "Requires-Dist: arrays>=1.0\nRequires-Dist: plots\nRequires-Dist: docs\n",
               "boost/_C.so,,\n");
  with_code(shared(site + "/boost/_C.so", {}), {"sm_90"});
  write(site + "/boost/__init__.py", "from . import core\ntry:\n    import plots\nexcept ImportError:\n    pass\n");
  write(site + "/boost/core.py", "import arrays\nfrom . import _C\n");
  const auto expect = [&](const std::string& verdict) {
    for (const std::string& subject : {std::string("boost"), at("venv"), write("train.py", "import boost\n")}) {
      Strings asked = h100;
      asked.push_back(subject);
      EXPECT_EQ(verdict_on("boost", asked), verdict) << subject;
    }
  };
  expect("true true -");
  EXPECT_THAT(alarms({"boost"}), IsEmpty()) << "it does without plots";

  std::filesystem::rename(site + "/arrays-1.0.dist-info", site + "/arrays-0.9.dist-info");
  expect("null null -");
  write(site + "/arrays/_C.so", "");
  expect("false false damaged-file");
  remove(site + "/arrays");
  remove(site + "/arrays-0.9.dist-info");
  expect("null null -");
  EXPECT_THAT(report({"why", "boost"})["findings"][0]["fix"], EndsWith("pip install 'arrays>=1.0'"));
}

TEST_F(PackageChecks, OfAnImportedPackageOnlyTheSubmodulesThatAreImportedCount) {
  needing("images", {"libabsent.so.1"});
  write(site + "/images/__init__.py", "");
  distribution(site, "boost", "1.0", "Requires-Dist: images\n", "boost/_C.so,,\n");
  with_code(shared(site + "/boost/_C.so", {}), {"sm_90"});
  for (const char* subject : {"boost", "venv"}) {
    write(site + "/boost/__init__.py", "import images\n");
    EXPECT_EQ(verdict_on("boost", {subject}), "true false -") << subject;
    write(site + "/boost/__init__.py", "from images import _C\n");
    EXPECT_EQ(verdict_on("boost", {subject}), "false false not-installed") << subject;
  }
}

TEST_F(PackageChecks, OfAScriptsOwnFilesOnlyThoseThatPythonComesToCount) {
  needing("server", {"libcudart.so.12"});
  write("project/server.py", "");
  write("project/utils/__init__.py", "from . import fast\n");
  shared("project/utils/fast.cpython-311-x86_64-linux-gnu.so", {});
  write("project/utils/fast.cpython-311-darwin.so", "\xcf\xfa\xed\xfe");
  shared("project/utils/stale.so", {}, shared("gone/libabsent.so.1", {}));
  remove("gone");
  EXPECT_THAT(alarms({write("project/train.py", "import server, utils\n")}), IsEmpty());
  remove("project/utils/fast.cpython-311-x86_64-linux-gnu.so");
  write("project/utils/__init__.py", "");
  EXPECT_THAT(alarms({"project/train.py"}), IsEmpty());
  EXPECT_THAT(alarms({write("project/train.py", "from utils import stale\n")}), ElementsAre("error:not-installed"));
}

TEST_F(PackageChecks, AnInterpreterThatCannotBeReadIsNoMissingSymbol) {
  needing("kit", {});
  shared(site + "/kit/_C.so", {"fegetround"});
  link("venv/bin/python3", program("private/bin/python3", {}, "-lm"));
  while_closed("private", [&] { EXPECT_THAT(alarms({"kit"}), ElementsAre("warning:unreadable")); });
}

TEST_F(PackageChecks, AScriptMayNotStartWithoutAKnownPackageThatItImports) {
  torch_build(site, "2.9.1+cu128");
  const std::string train = write("train.py", "import os, torch, jax\n");
  EXPECT_EQ(verdict_on("train.py", {train}), "null false -");
  EXPECT_THAT(gpudeps({"doctor", train}).out,
              AllOf(HasSubstr("requires jax, which is not installed"), Not(HasSubstr("No faults"))));
  EXPECT_EQ(verdict_on("train.py", {write(train, "import torch\ndef f():\n    import jax\n")}), "none");
}

TEST_F(PackageChecks, AWheelWhoseFilesAreGoneDoesNotImport) {
  distribution(site, "cupy_cuda13x", "14.2.0", "", "cupy/__init__.py,,\ncupy/_core/core.abi3.so,,\n");
  for (const char* subject : {"cupy", "venv"})
    EXPECT_THAT(verdict_on("cupy-cuda13x", {subject}), StartsWith("false false")) << subject;

  needing("kit", {});
  distribution(site, "kit", "1.0", "", "kit/__init__.py,,\nkit/_C.so,,\nkit/_utils.abi3.so,,\n");
  EXPECT_EQ(verdict_on("kit", {"kit"}), "null false -") << "only an extension may import it";
}

TEST_F(PackageChecks, TritonsOwnCopiesAndNamesTellOfNoMaker) {
  distribution(site, "triton", "3.9.0");
  shared(site + "/triton/_C/libtriton.so", {});
  compile(site + "/triton/_C/libproton.so", "const char* name = \"libhsa-runtime64.so.1\";", "-shared -fPIC");
  compile(site + "/triton/lib/libcupti.so.2025.1.1", "", "-shared -fPIC -Wl,-soname,libcupti.so.12");
  for (const char* gpu : {"sm_90", "gfx90a"}) EXPECT_THAT(alarms({"triton", "--gpu", gpu}), IsEmpty()) << gpu;
}

TEST_F(PackageChecks, JaxDoesNotImportWithoutJaxlib) {
  distribution(site, "jax", "0.10.2");
  write(site + "/jax/__init__.py", "");
  const std::string common = shared(site + "/jaxlib/libjax_common.so", {});
  shared(site + "/jaxlib/_jax.so", {}, common + runpath("$ORIGIN"));
  EXPECT_EQ(verdict_on("jax", {"jax"}), "true false -");
  write(common, "");
  EXPECT_EQ(verdict_on("jax", {"jax"}), "false false damaged-file");
}

TEST_F(PackageChecks, AUserOfPathfinderGetsTheWheelItself) {
  distribution(site, "cupy_cuda12x", "14.2.0", "Requires-Dist: cuda-pathfinder\n");
  write(site + "/cupy/__init__.py", "");
  EXPECT_THAT(only_alarm("not-installed", {"cupy"})["fix"], EndsWith("pip install 'nvidia-cuda-nvrtc-cu12==12.*'"));
}

TEST_F(PackageChecks, AVariantThatPythonDoesNotImportByNameIsNotTheSubmodule) {
  needing("mpi", {});
  shared(site + "/mpi/MPI.mpich.cpython-311-x86_64-linux-gnu.so", {}, shared("gone/libmpi.so.12", {}));
  remove("gone");
  EXPECT_THAT(alarms({"mpi.MPI"}), IsEmpty());
  EXPECT_THAT(alarms({write("train.py", "from mpi import MPI\n")}), IsEmpty());
}

TEST_F(PackageChecks, AnExtensionThatWasBuiltInPlaceIsJudgedAsPythonLoadsIt) {
  EXPECT_THAT(alarms({shared("project/_ops.abi3.so", {"PyErr_Clear"})}), IsEmpty());
  EXPECT_THAT(alarms({shared("project/_ops.abi3.so", {"never_defined"})}), ElementsAre("error:missing-symbol"));
}

TEST_F(PackageChecks, NumPy1ShowsInAPackagesLibraryToo) {
  distribution(site, "numpy", "2.2.6");
  const std::string code =
      "int PyImport_ImportModule(); int f() { return PyImport_ImportModule(\"numpy.core._multiarray_umath\"); }";
  needing("arrow", {}, "", compile(site + "/arrow/libarrow_python.so", code, "-shared -fPIC"));
  EXPECT_EQ(verdict_on("arrow", {"arrow"}), "null false numpy-abi");
}

TEST_F(PackageChecks, AShimLeadsToThePythonThatItsManagerChooses) {
  machine.environment.erase("VIRTUAL_ENV");
  for (const std::string python : {"pyenv/versions/3.11.9", "asdf/installs/python/3.11.9"}) {
    program(python + "/bin/python3", {});
    site = at(python + "/lib/python3.11/site-packages");
    needing("kit", {"libabsent.so.1"});
    set("PATH", parent_of(script(split(python, "/")[0] + "/shims/python3", "")));
    write(".python-version", "3.11\r\n");
    write(".tool-versions", "nodejs 22\npython 3.11.9\n");
    EXPECT_THAT(only_problem({})["paths"][0], StartsWith(site));
  }
}

}  // namespace
}  // namespace gpudeps::testing
