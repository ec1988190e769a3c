// NVSHMEM, cuTENSOR, cuSPARSELt, cuDSS and TensorRT in the command.
#include "command/sandbox.h"

namespace gpudeps::testing {
namespace {

struct FakeRelease {
  std::string library;
  std::string header;
  std::string main_file;
  std::string release;
  std::string other_release;
};

void PrintTo(const FakeRelease& sample, std::ostream* out) { *out << sample.library; }

// NOLINTNEXTLINE(misc-multiple-inheritance): GoogleTest gives a fixture its parameter this way
class MoreLibraries : public Sandbox, public ::testing::WithParamInterface<FakeRelease> {
 protected:
  void SetUp() override {
    Sandbox::SetUp();
    folder = fake(sample.library, sample.release, "prefix", {"CUDA=13.0"});
    set("CMAKE_PREFIX_PATH", at("prefix"));
  }

  const FakeRelease& sample = GetParam();
  std::string folder;
};

TEST_P(MoreLibraries, AreListedInspectedAndBuiltAgainst) {
  const Json installs = report({"list"})["installs"];
  ASSERT_EQ(installs.size(), 1U);
  EXPECT_EQ(installs[0]["library"], sample.library);
  EXPECT_EQ(installs[0]["version"], sample.release);
  EXPECT_EQ(installs[0]["header_version"], sample.release);
  EXPECT_THAT(installs[0]["cuda_version"].get<std::string>(), StartsWith("13"));
  EXPECT_EQ(installs[0]["chosen"], true);
  EXPECT_EQ(report({"inspect", join_path(folder, sample.main_file)})["version_source"],
            sample.library == "cudss" ? "file-name" : "bytes");

  compile("app", "#include <" + sample.header + ">\nint main(void) { return FAKE_HEADER_CODE != FAKE_LIBRARY_CODE(); }",
          std::string(trim(gpudeps({"flags", sample.library}).out)));
  EXPECT_TRUE(works("app"));
  EXPECT_EQ(report({"why", "./app"})["stack"][0]["version"], sample.release);
  EXPECT_THAT(loads("./app"), IsEmpty());
  EXPECT_THAT(alarms({"app", "prefix"}), IsEmpty());
}

TEST_P(MoreLibraries, BadFilesAreRefusedByName) {
  const std::string main = real_path(join_path(folder, sample.main_file));
  const std::string whole = bytes_of(main);
  const auto is_refused = [&](const std::string& code, const std::string& culprit) {
    const Outcome flags = gpudeps({"flags", sample.library});
    EXPECT_EQ(flags.status, 1) << code;
    EXPECT_THAT(flags.err, HasSubstr(culprit));
    EXPECT_THAT(only_alarm(code, {"prefix"})["paths"].get<Strings>(), ::testing::Contains(HasSubstr(culprit)));
  };
  write(main, whole.substr(0, whole.size() / 2));
  is_refused("damaged-file", sample.main_file);
  write(main, whole);
  set_machine_field(main, EM_RISCV);
  is_refused("wrong-machine", sample.main_file);
  write(main, whole);
  fake(sample.library, sample.other_release, "", {"INCLUDE=" + at("prefix/include")});
  is_refused("header-mismatch", "prefix/include");

  fake(sample.library, sample.release, "", {"INCLUDE=" + at("prefix/include")});
  EXPECT_THAT(gpudeps({"flags", sample.library, "--cuda", "12"}).err, HasSubstr("was built for CUDA 13"));
  remove("prefix/include");
  EXPECT_THAT(gpudeps({"flags", sample.library}).err,
              AllOf(HasSubstr("no usable " + sample.header), HasSubstr("To get")));
}

INSTANTIATE_TEST_SUITE_P(
    Each, MoreLibraries,
    ::testing::Values(FakeRelease{"nvshmem", "nvshmem.h", "libnvshmem_host.so.3", "3.4.5", "3.3.24"},
                      FakeRelease{"cutensor", "cutensor.h", "libcutensor.so.2", "2.9.0", "2.2.0"},
                      FakeRelease{"cusparselt", "cusparseLt.h", "libcusparseLt.so.0", "0.10.0", "0.8.1"},
                      FakeRelease{"cudss", "cudss.h", "libcudss.so.0", "0.8.0", "0.7.1"},
                      FakeRelease{"tensorrt", "NvInfer.h", "libnvinfer.so.10", "10.16.1", "10.13.2"}),
    [](const auto& test) { return test.param.library; });

class TensorRt : public Sandbox {};

TEST_F(TensorRt, TheRtxEditionIsAnotherLibrary) {
  const std::string folder = fake("tensorrt", "10.16.1", "prefix");
  const std::string rtx = compile("rtx/libtensorrt_rtx.so.1", "int getInferLibVersion(void) { return 101601; }",
                                  "-O2 -shared -Wl,-soname,libtensorrt_rtx.so.1");
  EXPECT_EQ(gpudeps({"inspect", rtx}).status, 1);
  link(folder + "/libnvinfer.so.10", rtx);
  set("TensorRT_ROOT", at("prefix"));
  EXPECT_THAT(gpudeps({"flags", "tensorrt"}).err, HasSubstr("is really libtensorrt_rtx.so.1"));
  EXPECT_THAT(only_alarm("wrong-library", {"prefix"})["message"], HasSubstr("libtensorrt_rtx.so.1"));
}

TEST_F(TensorRt, TheLeanRuntimeIsAnInstallByItself) {
  fake("tensorrt", "10.16.1", "", {"LIB=" + venv() + "/tensorrt_lean_libs", "NAMES=wheel", "PARTS=nvinfer_lean"});
  set("VIRTUAL_ENV", at("venv"));
  const Json install = report({"list"})["installs"].at(0);
  EXPECT_EQ(name_of(install["library_file"].get<std::string>()), "libnvinfer_lean.so.10");
  EXPECT_EQ(install["version"], "10.16.1");
  EXPECT_THAT(alarms({}), IsEmpty());
}

TEST_F(TensorRt, ItsWheelIsOffOnnxRuntimesPath) {
  const std::string site = venv();
  set("VIRTUAL_ENV", at("venv"));
  distribution(site, "onnxruntime_gpu", "1.22.0");
  shared(site + "/onnxruntime/capi/onnxruntime_pybind11_state.so", {});
  shared(site + "/onnxruntime/capi/libonnxruntime_providers_cuda.so", {});
  shared(site + "/onnxruntime/capi/libonnxruntime_providers_tensorrt.so", {"getInferLibVersion"},
         fake("tensorrt", "10.16.1", "built") + "/libnvinfer.so.10");
  remove("built");
  EXPECT_THAT(diagnosis({}), Not(::testing::Contains("note:unreachable")));

  fake("tensorrt", "10.16.1", "", {"LIB=" + site + "/tensorrt_libs", "NAMES=wheel"});
  write(site + "/tensorrt_libs/__init__.py", "");
  ASSERT_THAT(diagnosis({}), ElementsAre("note:unreachable"));
  apply_fix(report({"why", "onnxruntime"})["findings"].at(0));
  EXPECT_THAT(machine.get("LD_LIBRARY_PATH"), HasSubstr("tensorrt_libs"));
  EXPECT_THAT(diagnosis({}), IsEmpty());
}

class MixedParts : public Sandbox {
 protected:
  std::string cublas(const std::string& folder, const std::string& code) const {
    const std::string lt =
        compile(folder + "/libcublasLt.so.12", "int cublasLtGetVersion(void) { return " + code + "; }",
                "-O2 -shared -fPIC -Wl,-soname,libcublasLt.so.12");
    return shared(folder + "/libcublas.so.12", {}, quoted_path(lt) + runpath("$ORIGIN"));
  }
};

TEST_F(MixedParts, CublasWithTheCublasLtOfAnotherRelease) {
  program("app", {}, quoted_path(cublas("own", "120804")) + runpath(at("own")));
  set("LD_LIBRARY_PATH", parent_of(cublas("other", "120103")));
  EXPECT_THAT(diagnosis({"app"}), IsEmpty());

  remove("other/libcublas.so.12");
  const Json finding = only_alarm("mixed-parts", {"app"});
  EXPECT_EQ(finding["severity"], "warning");
  EXPECT_EQ(finding["message"],
            "LD_LIBRARY_PATH: cuBLAS 12.8.4 will run with libcublasLt.so.12 of 12.1.3, from " + at("other"));
  apply_fix(finding);
  EXPECT_THAT(diagnosis({"app"}), IsEmpty());
}

TEST_F(MixedParts, NvshmemWithThePluginOfAnotherRelease) {
  const std::string own = fake("nvshmem", "3.4.5", "own", {"FLAGS=-Wl,--enable-new-dtags,-rpath,$ORIGIN"});
  program("app", {}, quoted_path(own + "/libnvshmem_host.so.3") + rpath(own));
  EXPECT_THAT(diagnosis({"app"}), IsEmpty());

  set("LD_LIBRARY_PATH", fake("nvshmem", "3.3.24", "other"));
  shared("other/lib/nvshmem_bootstrap_uid.so.3", {});
  const Json finding = only_alarm("mixed-parts", {"app"});
  EXPECT_THAT(finding["message"], HasSubstr("NVSHMEM 3.4.5 will run with nvshmem_bootstrap_uid.so.3 of 3.3.24"));
  apply_fix(finding);
  EXPECT_THAT(diagnosis({"app"}), IsEmpty());
}

}  // namespace
}  // namespace gpudeps::testing
