// The libraries that have no module: CUDA's own, the driver and HIP's runtime.
#include "catalog/wheels.h"
#include "command/sandbox.h"
#include "loader/host.h"

namespace gpudeps::testing {
namespace {

class CudaLibraries : public Sandbox {
 protected:
  std::string library(const std::string& path, const std::string& soname, const std::string& code,
                      const std::string& arguments = "") const {
    return compile(path, code, "-O2 -shared -fPIC -Wl,-soname," + soname + " " + arguments);
  }
  std::string cublas(const std::string& folder, int code) const {
    const std::string lt = library(folder + "/libcublasLt.so.12", "libcublasLt.so.12",
                                   "int cublasLtGetVersion(void) { return " + std::to_string(code) + "; }");
    return library(folder + "/libcublas.so.12", "libcublas.so.12", "int cublasCreate_v2(void) { return 0; }",
                   quoted_path(lt) + runpath("$ORIGIN"));
  }
  static std::string summary(const Json& facts) {
    Strings fields;
    for (const char* key : {"library", "version", "version_source", "cuda_version"}) {
      fields.push_back(facts.at(key).is_null() ? "-" : facts[key].get<std::string>());
    }
    return join(fields, " ");
  }
  std::string inspected(const std::string& path) const { return summary(report({"inspect", path})); }
  Strings listed(const Strings& arguments) const {
    Strings all;
    const Json whole = report(arguments);
    for (const Json& copy : whole.at("cuda_libraries")) all.push_back(summary(copy));
    return all;
  }
};

TEST_F(CudaLibraries, AreReadFromTheirBytes) {
  const std::string jit = library("libnvJitLink.so.13", "libnvJitLink.so.13",
                                  "const char* about = \"Cuda compilation tools, release 13.0, V13.0.88\";");
  EXPECT_EQ(inspected(jit), "nvjitlink 13.0.88 bytes 13.0");
  EXPECT_EQ(inspected(library("libcusparse.so.12", "libcusparse.so.12",
                              "void cusparseGetVersion(int* v) { *v = 12603; }", quoted_path(jit))),
            "cusparse 12.6.3 bytes 13");
  EXPECT_EQ(inspected(cublas("lib", 120804)), "cublas 12.8.4 sibling 12");
  EXPECT_EQ(inspected("lib/libcublasLt.so.12"), "cublas 12.8.4 bytes 12");
  if (host_cpu().machine != EM_X86_64) return;
  EXPECT_EQ(inspected(library("rt.so", "libcudart.so.12", "void inner(int* v) { *v = 12040; }")),
            "cudart 12.4 bytes 12.4");
  EXPECT_EQ(inspected(library("two.so", "libcudart.so.12", "void f(int* a, int* b) { *a = 12040; *b = 12080; }")),
            "cudart - - 12");
}

TEST_F(CudaLibraries, SayWhenOnlyANameOrAPackageGivesTheVersion) {
  const std::string cufile = library("libcufile.so.1.15.1", "libcufile.so.0", "int nothing;");
  EXPECT_EQ(inspected(link("libcufile.so.0", cufile)), "cufile 1.15.1 file-name -");
  EXPECT_THAT(gpudeps({"inspect", cufile}).out, HasSubstr("1.15.1 (file name)"));

  // CUPTI's name is a date.
  const std::string cupti = library("conda/lib/libcupti.so.2025.3.1", "libcupti.so.13", "int nothing;");
  EXPECT_EQ(inspected(cupti), "cupti - - 13");
  write("conda/conda-meta/cuda-cupti-13.0.85-h1_0.json", R"({"files": ["lib/libcupti.so.2025.3.1"]})");
  EXPECT_EQ(inspected(cupti), "cupti 13.0.85 metadata 13");

  const std::string site = venv();
  const std::string file = cublas(site + "/nvidia/cublas/lib", 120405);
  const auto record = [&](size_t size) {
    distribution(site, "nvidia_cublas_cu12", "12.4.5.8", "",
                 "nvidia/cublas/lib/libcublas.so.12,," + std::to_string(size));
  };
  record(bytes_of(file).size());
  EXPECT_EQ(inspected(file), "cublas 12.4.5 metadata 12");
  record(1);
  EXPECT_EQ(inspected(file), "cublas 12.4.5 sibling 12");
}

TEST_F(CudaLibraries, TellTheDriverFromItsStub) {
  const std::string stub = library("stubs/libcuda.so", "libcuda.so.1", "int cuInit(void) { return 34; }");
  EXPECT_THAT(gpudeps({"inspect", stub}).out, HasSubstr("it is a stub"));
  const std::string real = library("libcuda.so.1", "libcuda.so.1", R"(
    const char* about[] = {"CUDA driver is a stub library", "Version 580.65.06. Copyright"};
    __attribute__((section(".note.cuda.fwd_compatibility"), used))
    static const char note[] = "{\"format\":1,\"CUDA version\":\"13.0\",\"driver\":[535,570]}";
    int cuInit(void) { return 0; })");
  EXPECT_EQ(inspected(real), "driver 580.65.06 bytes 13.0");
  EXPECT_THAT(Files().at(real)->identity().kernel_branches, ElementsAre(535, 570));
  // Under WSL and on Jetson this is the real file's name.
  EXPECT_EQ(inspected(library("libcuda.so.1.1", "libcuda.so.1", "int nothing;")), "driver - - -");
}

TEST_F(CudaLibraries, AreListedWhereTheyWouldLoad) {
  cublas(venv() + "/nvidia/cublas/lib", 120405);
  cublas("first", 120804);
  cublas("second", 120901);
  library("second/libcudart.so.11.0", "libcudart.so.11.0", "int nothing;");
  set("VIRTUAL_ENV", at("venv"));
  set("LD_LIBRARY_PATH", at("first") + ":" + at("second"));
  EXPECT_THAT(listed({"list"}), ElementsAre("cublas 12.4.5 sibling 12", "cublas 12.8.4 sibling 12", "cudart - - 11"));
  EXPECT_THAT(listed({"list", "first"}), ElementsAre("cublas 12.8.4 sibling 12"));
  EXPECT_THAT(report({"list"})["installs"], IsEmpty());
  EXPECT_THAT(report({"list"})["covers"].get<Strings>(), ::testing::IsSupersetOf({"nccl", "tensorrt", "cublas"}));
  EXPECT_THAT(gpudeps({"list"}).out, Not(HasSubstr("cuBLAS")));
  EXPECT_THAT(gpudeps({"list", "--all"}).out, HasSubstr("cuBLAS"));
  EXPECT_EQ(gpudeps({"flags", "cublas"}).status, 2);
}

TEST_F(CudaLibraries, HaveWheelsWhoseNamesDependOnTheRelease) {
  const Library& cusolver = *find_library("cusolver");
  EXPECT_EQ(wheel_for(cusolver, VersionRequest::for_major(11), std::nullopt), "nvidia-cusolver-cu12");
  EXPECT_EQ(wheel_for(cusolver, VersionRequest::for_major(11), 11), "nvidia-cusolver-cu11");
  EXPECT_EQ(wheel_for(cusolver, VersionRequest::for_major(12), 12), "nvidia-cusolver");
  EXPECT_TRUE(is_wheel_of(cusolver, "nvidia-cusolver"));
  EXPECT_FALSE(is_wheel_of(*find_library("cusparse"), "nvidia-cusparselt-cu12"));
}

}  // namespace
}  // namespace gpudeps::testing
