// doctor on a build tree that CMake really built.
#include "command/sandbox.h"
#include "installs/dependency_records.h"
#include "support/samples.h"
#include "util/quoting.h"

namespace gpudeps::testing {
namespace {

/// The parameter is the generator.
// NOLINTNEXTLINE(misc-multiple-inheritance): GoogleTest gives a fixture its parameter this way
class DoctorBuild : public Sandbox, public ::testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override {
    Sandbox::SetUp();
    fake("nccl", "3.2.0", "chosen");
    fake("nccl", "3.5.0", other);
    write("project/app.c", "#include <nccl.h>\nint main(void) { int v; return ncclGetVersion(&v); }\n");
    write("project/CMakeLists.txt",
          "cmake_minimum_required(VERSION 3.18)\nproject(p C)\nfind_package(NCCL REQUIRED)\nadd_subdirectory(sub)\n");
  }
  void build(const std::string& targets) {
    write("project/sub/CMakeLists.txt",
          "add_executable(app ../app.c)\ntarget_link_libraries(app NCCL::nccl)\n" + targets);
    const Outcome built = shell(shell_words({CMAKE_PROGRAM, "-Sproject", "-Bbuild", "-G", GetParam(),
                                             "-DCMAKE_MODULE_PATH=" + join_path(SOURCE_FOLDER, "cmake/modules"),
                                             "-DNCCL_ROOT=" + at("chosen"), "-DCMAKE_C_COMPILER_WORKS=ON"}) +
                                " && " + shell_words({CMAKE_PROGRAM, "--build", "build"}));
    ASSERT_EQ(built.status, 0) << built.out << built.err;
  }

  const std::string other = "an other";
};

TEST_P(DoctorBuild, SaysSoIfNothingIsBuilt) {
  build("");
  EXPECT_THAT(diagnosis({"build"}), IsEmpty());
  remove("build/sub/app");
  EXPECT_THAT(gpudeps({"doctor", "build"}).out,
              AllOf(HasSubstr("holds no built program"), Not(HasSubstr("No faults"))));
}

TEST_P(DoctorBuild, NamesTheHeaderAndTheLibraryThatWereReallyUsed) {
  const std::string header = at(other + "/include/nccl.h");
  build(
      "add_library(odd OBJECT ../app.c)\ntarget_link_libraries(odd NCCL::nccl)\n"
      "target_compile_options(odd PRIVATE -include \"" +
      header + "\")\n");
  const Json finding = only_alarm("header-mismatch", {"build"});
  EXPECT_EQ(finding["message"], "app.c.o was compiled with the header of NCCL 3.5.0, but the build chose 3.2.0");
  EXPECT_THAT(finding["paths"].get<Strings>(),
              ElementsAre(header, HasSubstr("chosen/lib/libnccl.so"), HasSubstr("/odd.dir/")));

  // The object of a target that is gone stays on the disk, and in Ninja's log.
  build("");
  EXPECT_THAT(diagnosis({"build"}), IsEmpty());
  set("LD_LIBRARY_PATH", at(other + "/lib"));
  EXPECT_THAT(diagnosis({"build"}), ElementsAre("note:header-mismatch"));
  set("LD_LIBRARY_PATH", "");

  const std::string folder = at(other + "/lib");
  program("build/sub/stray", {"ncclGetVersion"}, quoted_path(folder + "/libnccl.so") + runpath(folder));
  EXPECT_EQ(only_alarm("header-mismatch", {"build"})["message"],
            at("build/sub/stray") + " will load NCCL 3.5.0, but the build chose 3.2.0");

  Json record = Json::parse(bytes_of("build/gpudeps/nccl.json"));
  record["other_versions"] = {"3.5.0"};
  write("build/gpudeps/nccl.json", record.dump());
  EXPECT_THAT(diagnosis({"build"}), IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Generators, DoctorBuild, ::testing::Values("Ninja", "Unix Makefiles"),
                         [](const auto& test) { return words(test.param).back(); });

class NinjaLog : public Sandbox {};

TEST_F(NinjaLog, IsReadAsFarAsItIsWhole) {
  const auto path_record = [](const std::string& path) {
    return packed(static_cast<uint32_t>(path.size() + 4)) + path + packed(uint32_t{0});
  };
  const auto inputs_record = [](uint32_t output, uint32_t input) {
    return packed(0x80000010U) + packed(output) + packed(uint64_t{0}) + packed(input);
  };
  write("build/CMakeFiles/TargetDirectories.txt", at("build/a.dir") + "\r\n");
  const std::string object = write("build/a.dir/ab.c.o", "");
  const std::string log = "# ninjadeps\n" + packed(uint32_t{4}) + path_record("a.dir/ab.c.o") +
                          path_record("x/nccl.h") + path_record("y/nccl.h") + inputs_record(0, 1) +
                          inputs_record(9, 1) + inputs_record(0, 2);
  const auto read_of = [&](size_t size) {
    write("build/.ninja_deps", log.substr(0, size));
    return read_dependency_records(at("build"), {"nccl.h"})[object];
  };
  EXPECT_THAT(read_of(log.size()), ElementsAre(at("build/y/nccl.h")));
  for (size_t size = 0; size < log.size(); ++size) {
    EXPECT_EQ(read_of(size), size < log.size() - 40 ? Strings{} : Strings{at("build/x/nccl.h")}) << size;
  }
}

}  // namespace
}  // namespace gpudeps::testing
