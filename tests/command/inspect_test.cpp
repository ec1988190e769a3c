#include <sys/stat.h>

#include "command/sandbox.h"
#include "support/samples.h"

namespace gpudeps::testing {
namespace {

class Inspect : public Sandbox {
 protected:
  /// A library of this name with a section of these bytes.
  std::string with_section(const std::string& library, const std::string& section, const std::string& bytes) {
    const std::string code = R"(__asm__(".section )" + section + R"(,\"a\"\n.incbin \")" + write("section", bytes) +
                             R"(\"\n.text"); int ncclGetVersion(int* v) { *v = 22602; return 0; })";
    return compile("a/lib/" + library, code, "-O2 -shared -fPIC -Wl,-soname," + library);
  }
  std::string release_of(const std::string& path) {
    const Json facts = report({"inspect", path});
    return Json{facts["library"], facts["version"], facts["cuda_version"], facts["rocm_version"]}.dump();
  }
  std::string problem_of(const std::string& path) {
    EXPECT_EQ(gpudeps({"inspect", path}).status, 1);
    return report({"inspect", path})["problem"];
  }
};

TEST_F(Inspect, TheBytesGiveTheReleaseWhateverTheName) {
  const std::string renamed =
      write("librccl.so.9.9", bytes_of(fake("nccl", "2.7.8", "a", {"CUDA=10.1"}) + "/libnccl.so.2"));
  EXPECT_EQ(release_of(renamed), R"(["nccl","2.7.8","10.1",null])");
  EXPECT_EQ(release_of(fake("rccl", "2.13.4", "b", {"CUDA=5.7"}) + "/librccl.so"), R"(["rccl","2.13.4",null,"5.7"])");
  EXPECT_EQ(release_of(fake("cudnn", "7.6.5", "c", {"CUDA=10.2"}) + "/libcudnn.so"),
            R"(["cudnn","7.6.5","10.2",null])");
}

TEST_F(Inspect, RecentRcclNamesItsRocm) {
  const std::string code = R"(const char* a = "RCCL version : 2.27.7"; int ncclGetVersion(int* v) { return 0; }
      const char* b = "HIP version  : 7.0.51831-a3\nROCm version : 7.0.1.0-42-94";)";
  EXPECT_EQ(release_of(compile("x.so", code, "-shared -fPIC")), R"(["rccl","2.27.7",null,"7.0.1"])");
}

TEST_F(Inspect, AFrontReportsTheCoreBesideIt) {
  for (const std::string version : {"8.9.7", "9.12.0", "10.1.2"}) {
    const std::string front = fake("cudnn", version, version) + "/libcudnn.so";
    EXPECT_EQ(release_of(front), R"(["cudnn",")" + version + R"(","12.8",null])");
    EXPECT_THAT(report({"inspect", front})["evidence"].dump(), HasSubstr("beside it"));
    EXPECT_EQ(release_of(write("alone/libcudnn.so", bytes_of(front))), R"(["cudnn",null,null,null])");
    remove("alone");
  }
}

TEST_F(Inspect, WithoutABannerTheCodeTellsAndWithoutEitherItIsUnverified) {
  EXPECT_EQ(release_of(fake("nccl", "2.8.4", "a", {"EVIDENCE=code"}) + "/libnccl.so"), R"(["nccl","2.8.4",null,null])");
  const std::string opaque = fake("nccl", "2.26.2", "b", {"EVIDENCE=none"}) + "/libnccl.so";
  EXPECT_EQ(release_of(opaque), R"(["nccl",null,null,null])");
  EXPECT_EQ(gpudeps({"inspect", opaque}).status, 0);
}

TEST_F(Inspect, AFileForAnotherCpuIsRead) {
  if (!has_program("aarch64-linux-gnu-gcc")) GTEST_SKIP() << "no aarch64 compiler";
  const std::string folder = fake("cudnn", "9.12.0", "a", {"CC=aarch64-linux-gnu-gcc", "EVIDENCE=code", "CUDA=13.1"});
  EXPECT_EQ(release_of(folder + "/libcudnn.so"), R"(["cudnn","9.12.0","13.1",null])");
  EXPECT_EQ(report({"inspect", folder + "/libcudnn.so"})["cpu"], "aarch64");
}

TEST_F(Inspect, AnArchiveIsRead) {
  EXPECT_EQ(release_of(fake("nccl", "2.26.2", "a", {"STATIC=ON"}) + "/libnccl_static.a"),
            R"(["nccl","2.26.2","12.8",null])");
  EXPECT_EQ(release_of(fake("cudnn", "9.12.0", "b", {"STATIC=ON"}) + "/libcudnn_graph_static.a"),
            R"(["cudnn","9.12.0","12.8",null])");
  const std::string whole = bytes_of("a/lib/libnccl_static.a");
  EXPECT_THAT(problem_of(write("cut.a", whole.substr(0, whole.size() - 9))), HasSubstr("truncated"));
}

TEST_F(Inspect, AFileWithoutASectionTableIsRead) {
  std::string bytes = bytes_of(fake("nccl", "2.26.2", "a") + "/libnccl.so");
  bytes.replace(40, 8, 8, '\0').replace(60, 4, 4, '\0');
  EXPECT_EQ(release_of(write("stripped.so", bytes)), R"(["nccl","2.26.2","12.8",null])");
}

TEST_F(Inspect, ABannerAloneMakesNoLibrary) {
  const std::string other =
      compile("libnccl.so.2", R"(const char* text = "NCCL version 2.26.2+cuda12.8";)", "-shared -fPIC");
  EXPECT_EQ(release_of(other), "[null,null,null,null]");
  EXPECT_EQ(gpudeps({"inspect", other}).status, 1);
}

TEST_F(Inspect, ArchitecturesComeInNumericOrderWithTheirSuffixes) {
  const std::string code =
      fatbin({"sm_100f", "compute_120", "sm_90a"}) + std::string(8, '\0') + fatbin({"sm_75", "sm_90"});
  const Json facts = report({"inspect", with_section("libnccl.so.2", ".nv_fatbin", code)});
  EXPECT_EQ(facts["sass"], Json({"sm_75", "sm_90", "sm_90a", "sm_100f"}));
  EXPECT_EQ(facts["ptx"], Json({"compute_120"}));
}

TEST_F(Inspect, DamagedDeviceCodeIsADamagedFile) {
  const std::string code = fatbin({"sm_90"});
  EXPECT_THAT(problem_of(with_section("libnccl.so.2", ".nv_fatbin", code.substr(0, 60))), HasSubstr("truncated"));
  EXPECT_THAT(problem_of(with_section("libnccl.so.2", ".nv_fatbin", code + std::string(32, 'x'))),
              HasSubstr("corrupt"));
}

TEST_F(Inspect, PlainAndCompressedBundlesMayBeMixed) {
  std::string code = hip_bundle({"gfx11-generic"}) + std::string(5000, '\0');
  Strings targets{"gfx11-generic"};
  for (uint16_t version = 1; version <= 3; ++version) {
    for (const Compression method : {Compression::zlib, Compression::zstd}) {
      targets.push_back("gfx90" + std::to_string(targets.size()) + ":xnack-");
      code += compressed_bundle(hip_bundle({targets.back()}), version, method);
    }
  }
  EXPECT_EQ(report({"inspect", with_section("librccl.so.1", ".hip_fatbin", code)})["gfx"], Json(targets));
}

TEST_F(Inspect, WhatClangBundlesIsRead) {
  if (!has_program("clang++-22")) GTEST_SKIP() << "no clang 22";
  write("k.hip", R"(struct dim3 { unsigned x, y, z; };
      extern "C" int hipLaunchKernel(const void*, dim3, dim3, void**, unsigned long, struct ihipStream_t*);
      __attribute__((global)) void k(int* p) { *p = 1; })");
  for (const std::string compression : {"", " --offload-compress"}) {
    const Outcome made = shell(
        "clang++-22 -x hip -nogpulib -nogpuinc -fPIC -c k.hip --offload-arch=gfx90a:xnack+ "
        "--offload-arch=gfx1100" +
        compression + " && cc -shared k.o -o k.so");
    ASSERT_EQ(made.status, 0) << made.err;
    EXPECT_EQ(report({"inspect", "k.so"})["gfx"], Json({"gfx1100", "gfx90a:xnack+"}));
  }
}

TEST_F(Inspect, ABundlePastTheLimitIsRefused) {
  std::string bundle = compressed_bundle(hip_bundle({"gfx90a"}), 3, Compression::zstd);
  bundle.replace(16, 8, packed(uint64_t{1} << 40));
  EXPECT_THAT(problem_of(with_section("librccl.so.1", ".hip_fatbin", bundle)), HasSubstr("past the limit"));
}

TEST_F(Inspect, CodeInKpackFilesIsSaidToBeThere) {
  const std::string file =
      with_section("librccl.so.1", ".rocm_kpack_ref", kpack_reference("../.kpack/rccl_lib_@GFXARCH@.kpack"));
  EXPECT_THAT(gpudeps({"inspect", file}).out, HasSubstr("in .kpack files, of which none is installed"));
  write("a/.kpack/rccl_lib_gfx942.kpack", "KPAK");
  write("a/.kpack/blas_lib_gfx90a.kpack", "KPAK");
  EXPECT_EQ(report({"inspect", file})["gfx"], Json({"gfx942"}));
}

TEST_F(Inspect, ACutAtAnyLengthIsTruncation) {
  const std::string whole = bytes_of(fake("nccl", "2.26.2", "a") + "/libnccl.so");
  for (const size_t length : {size_t{0}, size_t{3}, size_t{40}, size_t{100}, whole.size() / 2, whole.size() - 1}) {
    EXPECT_THAT(problem_of(write("cut.so", whole.substr(0, length))), HasSubstr("truncated")) << length;
  }
}

TEST_F(Inspect, WhatIsNoFileIsRefusedByName) {
  ASSERT_EQ(mkfifo(at("fifo").c_str(), 0600), 0);
  link("loop", "loop");
  for (const std::string& path : {at("fifo"), at("loop"), at("absent"), at("usr"), std::string("/dev/zero")}) {
    const Outcome outcome = gpudeps({"inspect", path});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(path));
  }
}

}  // namespace
}  // namespace gpudeps::testing
