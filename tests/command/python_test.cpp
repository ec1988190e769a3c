// Where packages are found, and a small imitation of each row of the table.
#include "command/sandbox.h"

namespace gpudeps::testing {
namespace {

class Python : public Sandbox {
 protected:
  void SetUp() override {
    Sandbox::SetUp();
    site = venv();
    set("VIRTUAL_ENV", at("venv"));
    fake("nccl", "2.22.3", "", {"LIB=" + system_folder});
    fake("cudnn", "9.1.0", "", {"LIB=" + system_folder});
    nccl = " " + system_folder + "/libnccl.so.2";
    cudnn = " " + system_folder + "/libcudnn.so.9";
  }
  void package(const std::string& folder, const std::string& name, const std::string& version,
               const std::string& metadata = "") {
    write(site + "/" + folder + "/__init__.py", "raise SystemExit");
    for (const std::string& old : glob_below(site, name + "-*.dist-info")) remove(old);
    distribution(site, name, version, metadata);
  }
  std::string file(const std::string& path, const std::string& arguments = "") {
    return shared(join_path(site, path), {}, arguments);
  }
  /// Without cuDNN's parts.
  Strings main_loads(const std::string& subject) {
    Strings found = loads(subject);
    std::erase_if(found, [](const std::string& load) { return load.starts_with("libcudnn_"); });
    return found;
  }
  void torch(const std::string& version, const std::string& metadata = "") {
    package("torch", "torch", version, metadata);
    file("torch/lib/libtorch_global_deps.so", shared(system_folder + "/libcudart.so.12", {}));
    file("torch/_C.cpython-311-x86_64-linux-gnu.so",
         file("torch/lib/libtorch_cuda.so", cudnn + nccl) + rpath("$ORIGIN/lib"));
  }

  std::string site;
  std::string nccl;
  std::string cudnn;
  const Strings systems{"libcudnn.so.9 9.1.0 default", "libnccl.so.2 2.22.3 default"};
};

TEST_F(Python, APackageIsFoundByEitherNameAndGetsThePlainAnswerWithANote) {
  file("my_pkg/ext.so", nccl);
  distribution(site, "My.Dist", "1.0", "", "my_pkg/ext.so,,\n");
  for (const char* name : {"my_pkg", "my-dist", "MY_DIST"}) EXPECT_THAT(loads(name), ElementsAre(systems[1])) << name;
  EXPECT_EQ(report({"why", "my_pkg"})["findings"][0]["code"], "unknown-package");
}

TEST_F(Python, TheImportPathIsFollowed) {
  const auto place = [&](const std::string& folder, const std::string& name) {
    write(folder + "/" + name + "/__init__.py", "");
    shared(folder + "/" + name + "/ext.so", {}, nccl);
    EXPECT_THAT(loads(name), ElementsAre(systems[1])) << name;
  };
  set("PYTHONPATH", "absent:extra");
  place("extra", "on_path");
  write(site + "/a.pth", "# comment\r\nimport os\r\n../../../../src\r\n");
  place("src", "by_pth");
  write(site + "/__editable___x_1_0_finder.py",
        "MAPPING: dict[str, str] = {'other': '/x', 'editable': \"" + at("it's/editable") + "\"}\n");
  place("it's", "editable");

  const std::string user = "home/.local/lib/python3.11/site-packages";
  shared(user + "/users/ext.so", {}, nccl);
  EXPECT_EQ(gpudeps({"why", "users"}).status, 2);
  write("venv/pyvenv.cfg",
        "home = " + at("base/bin") + "\ninclude-system-site-packages = true\nversion_info = 3.11.7\n");
  place(user, "users");
  place("base/lib/python3.11/site-packages", "of_base");
}

TEST_F(Python, TheInterpretersRpathServesAFileWithoutARunpath) {
  venv("venv", rpath("$ORIGIN/../lib"));
  fake("nccl", "2.28.9", "venv");
  EXPECT_THAT(loads(file("a/ext.so", nccl)), ElementsAre("libnccl.so.2 2.28.9 RPATH"));
  EXPECT_THAT(loads(file("a/ext.so", nccl + runpath("$ORIGIN"))), ElementsAre(systems[1]));
}

TEST_F(Python, TorchPreloadsWheelsByTheRuleOfItsRelease) {
  wheel(site, "cudnn", "9.19.0");
  wheel(site, "nccl", "2.28.9");
  const Strings cudnn_only{"libcudnn.so.9 9.19.0 preload", systems[1]};
  const Strings both{"libcudnn.so.9 9.19.0 preload", "libnccl.so.2 2.28.9 preload"};
  torch("2.10.0");
  EXPECT_EQ(main_loads("torch"), systems);
  torch("2.14.1+cu130");
  EXPECT_EQ(main_loads("torch"), both);
  EXPECT_EQ(report({"why", "torch"})["loads"][0]["needed_by"], site + "/torch/lib/libtorch_cuda.so");

  file("nvidia/cu13/lib/libcublas.so.13");
  torch("2.10.0");
  EXPECT_EQ(main_loads("torch"), systems);
  file("nvidia/cublas/lib/libcublas.so.12");
  EXPECT_EQ(main_loads("torch"), cudnn_only);
  torch("2.11.0");
  EXPECT_EQ(main_loads("torch"), systems);

  torch("2.9.1");
  EXPECT_EQ(main_loads("torch"), systems);
  remove(system_folder + "/libcudart.so.12");
  file("nvidia/cuda_runtime/lib/libcudart.so.12");
  // One missing wheel ends the import, though the runtime's would have been enough.
  EXPECT_THAT(alarms({}), ElementsAre("error:unreachable"));
  for (const char* name :
       {"cuda_nvrtc/lib/libnvrtc", "cuda_cupti/lib/libcupti", "cufft/lib/libcufft", "curand/lib/libcurand",
        "nvjitlink/lib/libnvJitLink", "cusparse/lib/libcusparse", "cusolver/lib/libcusolver"}) {
    file("nvidia/" + std::string(name) + ".so.12");
  }
  EXPECT_EQ(main_loads("torch"), both);

  torch("9.0.0");
  EXPECT_EQ(main_loads("torch"), both);
  EXPECT_THAT(gpudeps({"why", "torch"}).out, HasSubstr("does not know how this release of torch (9.0.0)"));
  EXPECT_THAT(diagnosis({}), ::testing::Contains("note:unknown-package"));
}

TEST_F(Python, TorchWithoutCudaPreloadsNothing) {
  wheel(site, "nccl", "2.28.9");
  package("torch", "torch", "2.14.0+cpu");
  file("torch/lib/libtorch_global_deps.so");
  EXPECT_THAT(loads("torch"), IsEmpty());
}

TEST_F(Python, TorchTakesTheFirstFolderOfTheImportPathInAnyLayout) {
  torch("2.14.0");
  wheel(site, "nccl", "2.28.9");
  set("PYTHONPATH", at("first"));
  fake("nccl", "2.27.7", "first/nvidia/cu12", {"NAMES=wheel"});
  EXPECT_THAT(main_loads("torch"), ::testing::Contains("libnccl.so.2 2.27.7 preload"));
}

TEST_F(Python, ASubmoduleIsItsPackageAndWhatElseStopsTheImportGetsANote) {
  torch("2.14.0");
  EXPECT_EQ(main_loads("torch.distributed"), systems);
  EXPECT_THAT(diagnosis({"torch"}), IsEmpty());
  remove(system_folder + "/libcudart.so.12");
  EXPECT_THAT(report({"why", "torch"})["findings"][0]["message"], HasSubstr("needs libcudart.so.12"));
}

TEST_F(Python, BuiltWithInstalledAndWillLoadAreThreeFacts) {
  torch("2.9.1",
        "Requires-Dist: nvidia-nccl-cu12 (==2.27.5) ; platform_system == \"Linux\"\r\n\r\nRequires-Dist: "
        "nvidia-cudnn-cu12==9.9.9\n");
  wheel(site, "nccl", "2.28.9");
  EXPECT_EQ(report({"why", "torch"})["releases"].dump(),
            R"([{"built_with":"2.27.5","installed":["2.28.9"],"library":"nccl","will_load":["2.22.3"]}])");
  EXPECT_THAT(alarms({}), ElementsAre("warning:older-than-built"));

  torch("2.9.1");
  write(site + "/torch-2.9.1.dist-info/INSTALLER", "conda");
  write("venv/conda-meta/libtorch-2.9.1-cuda_0.json",
        R"({"depends": ["libcudnn >=9.0.2.21,<10.0a0", "nccl >=2.21.3.1,<3.0a0"]})");
  EXPECT_THAT(gpudeps({"why", "torch", "--verbose"}).out,
              AllOf(HasSubstr("built with  2.21.3\n"), HasSubstr("built with  9.0.2\n")));
}

TEST_F(Python, JaxOpensBothByNameAndNeedsCudnnOnlyWithItsPlugin) {
  package("jax", "jax", "0.6.1");
  wheel(site, "nccl", "2.28.9");
  EXPECT_THAT(loads("jax"), IsEmpty());
  file("jax_plugins/xla_cuda12/xla_cuda_plugin.so");
  EXPECT_EQ(main_loads("jax"), systems);
  package("jax", "jax", "0.6.2");
  wheel(site, "cudnn", "8.9.7");
  EXPECT_THAT(main_loads("jax"), ElementsAre("libnccl.so.2 2.28.9 preload", systems[0]));
  remove(system_folder + "/libcudnn.so.9");
  remove(system_folder + "/libcudnn.so");
  remove(system_folder + "/libcudnn.so.9.1.0");
  EXPECT_THAT(alarms({"--gpu", "sm_90"}), ElementsAre("warning:not-installed"));
}

TEST_F(Python, TensorflowsRunpathLeadsToTheWheelsAndItsHeaderTellsTheBuild) {
  package("tensorflow", "tensorflow", "2.22.0");
  const std::string framework = file("tensorflow/libtensorflow_framework.so.2", runpath("$ORIGIN/../nvidia/cudnn/lib"));
  file("tensorflow/python/_pywrap_tensorflow_internal.so", framework + runpath("$ORIGIN/.."));
  fake("cudnn", "9.10.0", "", {"INCLUDE=" + site + "/tensorflow/include/third_party/gpus/cudnn/include"});
  wheel(site, "cudnn", "9.19.0");
  EXPECT_THAT(main_loads("tensorflow"), ElementsAre("libcudnn.so.9 9.19.0 RUNPATH", systems[1]));
  EXPECT_EQ(report({"why", "tensorflow"})["releases"][0]["built_with"], "9.10.0");
  package("tensorflow", "tensorflow", "2.19.0");
  EXPECT_THAT(main_loads("tensorflow"), ElementsAre("libcudnn.so.9 9.19.0 RUNPATH"));
  package("tensorflow", "tensorflow", "2.17.1");
  EXPECT_THAT(main_loads("tensorflow"), ElementsAre("libcudnn.so.8 - -"));
}

TEST_F(Python, WhatAPackageNeedsOnlyForAGpuIsAWarningWhereThereIsOne) {
  package("tensorflow", "tensorflow", "2.19.0");
  file("tensorflow/python/_pywrap_tensorflow_internal.so",
       file("tensorflow/libtensorflow_framework.so.2") + runpath("$ORIGIN/.."));
  write(site + "/tensorflow/python/platform/build_info.py", "build_info = [('cuda_version', '12.5.1')]");
  EXPECT_THAT(alarms({}), IsEmpty());
  EXPECT_THAT(gpudeps({"doctor", "--gpu", "sm_90"}).out,
              AllOf(HasSubstr("warning[not-installed]"), HasSubstr("opens libcufft.so.11")));
  remove(site + "/tensorflow");
  package("ctranslate2", "ctranslate2", "4.9.4");
  file("ctranslate2/_ext.so",
       file("ctranslate2.libs/libctranslate2-1234abcd.so.4") + rpath("$ORIGIN/../ctranslate2.libs"));
  EXPECT_THAT(only_alarm("not-installed", {"--gpu", "sm_90"})["message"], HasSubstr("libcublas.so.12"));
  package("ctranslate2", "ctranslate2", "3.24.0");
  EXPECT_THAT(alarms({"--gpu", "sm_90"}), IsEmpty());
}

TEST_F(Python, OnnxRuntimeNeedsEveryWheelOnThePathButNotTensorRt) {
  package("onnxruntime", "onnxruntime_gpu", "1.32.0");
  file("onnxruntime/capi/libonnxruntime_providers_cuda.so", file("nvidia/cu13/lib/libcublas.so.13"));
  file("onnxruntime/capi/libonnxruntime_providers_tensorrt.so", fake("cudnn", "8.9.7", "gone") + "/libcudnn.so.8");
  wheel(site, "cudnn", "9.19.0", "13");
  for (const std::string& path : glob_below(system_folder, "libcudnn*")) remove(path);
  apply_fix(only_alarm("unreachable", {"--gpu", "sm_90"}));
  EXPECT_EQ(machine.get("LD_LIBRARY_PATH"), site + "/nvidia/cu13/lib:" + site + "/nvidia/cudnn/lib");
  EXPECT_THAT(main_loads("onnxruntime-gpu"), ::testing::Contains("libcudnn.so.9 9.19.0 LD_LIBRARY_PATH"));
  EXPECT_THAT(alarms({}), IsEmpty());
}

TEST_F(Python, OnnxRuntimesProviderGetsItsHostFromAFileThatItDoesNotLink) {
  package("onnxruntime", "onnxruntime_gpu", "1.26.0");
  shared(site + "/onnxruntime/capi/libonnxruntime_providers_cuda.so", {"Provider_GetHost"}, "-Wl,-z,now");
  EXPECT_THAT(only_alarm("missing-symbol", {"--gpu", "sm_90"})["message"], HasSubstr("Provider_GetHost"));
  compile(site + "/onnxruntime/capi/libonnxruntime_providers_shared.so", "int Provider_GetHost(void) { return 0; }",
          "-shared -fPIC");
  EXPECT_THAT(alarms({"--gpu", "sm_90"}), IsEmpty());
}

TEST_F(Python, Ctranslate2sBundledFrontTakesThePartsOfAnyRelease) {
  package("ctranslate2", "ctranslate2", "4.6.2");
  const std::string name = "libcudnn-74a4c495.so.9.1.0";
  const std::string front =
      write(site + "/ctranslate2.libs/" + name,
            bytes_of(fake("cudnn", "9.1.0", "front", {"PARTS=front", "FLAGS=-Wl,-soname," + name}) + "/libcudnn.so.9"));
  file("ctranslate2/_ext.cpython-311.so",
       file("ctranslate2.libs/libctranslate2-1234abcd.so.4", front) + rpath("$ORIGIN/../ctranslate2.libs"));
  wheel(site, "cudnn", "9.19.0");
  for (const std::string& path : glob_below(system_folder, "libcudnn*")) remove(path);
  apply_fix(only_alarm("unreachable", {}));
  EXPECT_THAT(loads("ctranslate2"),
              ::testing::IsSupersetOf(Strings{"libcudnn_ops.so.9 9.19.0 LD_LIBRARY_PATH", systems[1]}));
  EXPECT_THAT(alarms({}), IsEmpty());
}

TEST_F(Python, Cupy13TakesOnlyTheWheelOfItsOwnCudaMajor) {
  write(site + "/cupy/.data/_wheel.json", R"({"cuda": "12.x", "nccl": {"version": "2.99.1"}})");
  file("cupy_backends/cuda/libs/nccl.cpython-311.so", nccl);
  wheel(site, "nccl", "2.28.9", "13");
  package("cupy", "cupy_cuda12x", "13.6.0");
  EXPECT_THAT(only_alarm("not-installed", {})["message"], HasSubstr("libnvrtc.so.12"));
  file("nvidia/cuda_nvrtc/lib/libnvrtc.so.12");
  EXPECT_THAT(loads("cupy"), ElementsAre(systems[1]));
  package("cupy", "cupy_cuda12x", "14.3.0");
  EXPECT_THAT(loads("cupy"), ElementsAre("libnccl.so.2 2.28.9 preload"));
  EXPECT_THAT(alarms({}), IsEmpty());
}

TEST_F(Python, CupyFallsBackOnWhatItsInstallerToolDownloaded) {
  write(site + "/cupy/.data/_wheel.json", R"({"cuda": "12.x", "nccl":
      {"version": "2.25.1", "min_pypi_version": "2.16.5", "filenames": ["libnccl.so.2.25.1"]}})");
  file("cupy_backends/cuda/libs/nccl.cpython-311.so", nccl);
  fake("nccl", "2.25.1", "home/.cupy/cuda_lib/12.x/nccl/2.25.1");
  package("cupy", "cupy_cuda12x", "14.3.0");
  EXPECT_THAT(loads("cupy"), ElementsAre(systems[1]));
  package("cupy", "cupy_cuda12x", "13.6.0");
  wheel(site, "nccl", "2.14.3");
  EXPECT_THAT(loads("cupy"), ElementsAre(HasSubstr(" 2.25.1 preload")));
  set("CUPY_CUDA_LIB_PATH", "elsewhere");
  EXPECT_THAT(loads("cupy"), ElementsAre(systems[1]));
}

TEST_F(Python, XgboostPrefersTheWheel) {
  package("xgboost", "xgboost", "3.2.0");
  file("xgboost/lib/libxgboost.so");
  EXPECT_THAT(loads("xgboost"), ElementsAre(systems[1]));
  wheel(site, "nccl", "2.28.9");
  EXPECT_THAT(loads("xgboost"), ElementsAre("libnccl.so.2 2.28.9 preload"));
}

TEST_F(Python, TheWheelThatXgboostRequiresTellsItsCudaAndIsTheCure) {
  package("xgboost", "xgboost", "3.2.0", "Requires-Dist: nvidia-nccl-cu12; platform_system == 'Linux'\n");
  with_code(file("xgboost/lib/libxgboost.so"), {"sm_80"});
  fake("nccl", "2.28.9", "", {"LIB=" + system_folder, "CUDA=13.0"});
  const Json finding = only_problem({"xgboost", "--gpu", "sm_80", "--driver", "535.104.05"});
  EXPECT_EQ(finding["code"], "driver-too-old");
  EXPECT_THAT(finding["fix"], HasSubstr("pip install --no-deps 'nvidia-nccl-cu12==2.*'"));
}

TEST_F(Python, AFaultInALibraryThatAPackageCanDoWithoutLeavesItsVerdictOpen) {
  package("xgboost", "xgboost", "3.2.0");
  with_code(file("xgboost/lib/libxgboost.so"), {"sm_80"});
  const std::string copy = fake("nccl", "2.28.9", "mine", {"CUDA=13.0"}) + "/libnccl.so.2";
  set("LD_LIBRARY_PATH", parent_of(copy));
  const auto expect = [&](const std::string& driver, const Strings& findings, const std::string& verdict) {
    const Strings asked{"xgboost", "--gpu", "sm_80", "--driver", driver};
    EXPECT_EQ(alarms(asked), findings);
    EXPECT_EQ(verdict_on("xgboost", asked), verdict);
  };
  expect("580.65.06", {}, "true true -");
  expect("535.104.05", {"error:driver-too-old"}, "true null -");
  write(copy, "");
  expect("580.65.06", {"error:damaged-file"}, "true null -");
  remove(copy);
  remove(system_folder + "/libnccl.so.2");
  expect("580.65.06", {}, "true true -");
}

TEST_F(Python, PaddleOpensUnversionedNamesInTheFolderThatItsFlagNames) {
  package("paddle", "paddlepaddle_gpu", "2.6.2");
  file("paddle/base/libpaddle.so", file("paddle/libs/libphi.so") + runpath("$ORIGIN/../libs"));
  EXPECT_THAT(main_loads("paddle"), ElementsAre("libcudnn.so 9.1.0 default", "libnccl.so 2.22.3 default"));
  set("FLAGS_nccl_dir", fake("nccl", "2.28.9", "mine"));
  EXPECT_EQ(main_loads("paddlepaddle-gpu").back(), at("mine/lib/libnccl.so") + " 2.28.9 path");
}

TEST_F(Python, PaddleIsGivenTheMajorsThatItWasBuiltWithUnderTheirPlainNames) {
  package("paddle", "paddlepaddle_gpu", "2.6.2");
  file("paddle/base/libpaddle.so", file("paddle/libs/libphi.so") + runpath("$ORIGIN/../libs"));
  write(site + "/paddle/version/__init__.py", "\ncuda_version = '11.8'\ncudnn_version = '8.6.0'\n");
  set("LD_LIBRARY_PATH", fake("nccl", "2.28.9", "toolkit", {"CUDA=13.0"}));
  std::map<std::string, std::string> fixes;
  const Json findings = report({"doctor", "--gpu", "sm_80", "--driver", "580.65.06"})["findings"];
  for (const Json& finding : findings) {
    fixes[finding["severity"].get<std::string>() + ":" + finding["code"].get<std::string>()] = finding.value("fix", "");
  }
  const std::string plain = at("venv/opt/cudnn8/nvidia/cudnn/lib/libcudnn.so");
  EXPECT_THAT(fixes["warning:cuda-mismatch"],
              HasSubstr("'nvidia-cudnn-cu11==8.*' && ln -sf " + plain + ".[0-9]* " + plain + " && export"));
  EXPECT_THAT(fixes["warning:not-installed"], AllOf(HasSubstr("nvidia-cublas-cu11"), HasSubstr("/libcublas.so && ")));
  EXPECT_THAT(fixes["note:cuda-mismatch"], HasSubstr("nvidia-nccl-cu11")) << "the hidden copy is for CUDA 12";
}

TEST_F(Python, PaddlesBuildForWheelsIgnoresTheFlagsAndOpensOneMajor) {
  package("paddle", "paddlepaddle_gpu", "3.1.0");
  file("paddle/base/libpaddle.so", file("paddle/libs/libphi_core.so") + runpath("$ORIGIN/../libs"));
  write(site + "/paddle/version/__init__.py", "cuda_version = '12.3'\nwith_pip_cuda_libraries       = 'ON'\n");
  set("FLAGS_cudnn_dir", fake("cudnn", "9.3.0", "mine"));
  wheel(site, "cudnn", "8.9.7");
  wheel(site, "nccl", "2.27.7");
  EXPECT_THAT(main_loads("paddle"), ElementsAre(systems[0], "libnccl.so 2.22.3 default"));
  write(site + "/paddle/version/__init__.py", "cuda_version = '11.8'\nwith_pip_cuda_libraries = 'ON'\n");
  remove(system_folder + "/libnccl.so");
  EXPECT_THAT(main_loads("paddle"), ElementsAre("libcudnn.so.8 8.9.7 preload", "libnccl.so.2 2.27.7 preload"));
  const std::string cublas = file("nvidia/cublas/lib/libcublas.so.11");
  EXPECT_THAT(report({"why", "paddle"})["stack"].dump(), HasSubstr(cublas));
}

TEST_F(Python, VllmOpensTheLibraryOfTorchsPlatform) {
  package("torch", "torch", "2.9.1");
  package("vllm", "vllm", "0.6.6.post1");
  fake("rccl", "2.27.7", "", {"LIB=" + system_folder});
  write(site + "/torch/version.py", "cuda: Optional[str] = None\nhip: Optional[str] = '6.2'\n");
  EXPECT_THAT(loads("vllm"), ElementsAre("librccl.so.1 2.27.7 default"));
  write(site + "/torch/version.py", "cuda = None\nhip = None\n");
  EXPECT_THAT(loads("vllm"), IsEmpty());
}

TEST_F(Python, VllmTakesTorchsCopyUnlessItsVariableNamesAnother) {
  torch("2.9.1");
  package("vllm", "vllm", "0.35.0");
  EXPECT_EQ(main_loads("vllm"), systems);
  set("VLLM_NCCL_SO_PATH", fake("nccl", "2.28.9", "mine") + "/libnccl.so.2");
  EXPECT_EQ(main_loads("vllm").back(), at("mine/lib/libnccl.so.2") + " 2.28.9 path");
}

}  // namespace
}  // namespace gpudeps::testing
