// Faults of prefixes, build trees and whole machines.
#include "command/sandbox.h"
#include "util/quoting.h"

namespace gpudeps::testing {
namespace {

using DoctorOnInstalls = Sandbox;

TEST_F(DoctorOnInstalls, HeaderMismatchIsAWarningThatOnlyStrictFailsOn) {
  fake("nccl", "3.22.3", "a");
  EXPECT_THAT(diagnosis({"a/"}), IsEmpty());
  shared("a/lib/stubs/libnccl.so.3", {});
  EXPECT_THAT(alarms({"a"}), IsEmpty());
  fake("nccl", "3.26.2", "", {"INCLUDE=" + at("a/include")});
  EXPECT_THAT(only_alarm("header-mismatch", {"a"})["message"], AllOf(HasSubstr("3.22.3"), HasSubstr("3.26.2")));
  EXPECT_EQ(gpudeps({"doctor", "a"}).status, 0);
  EXPECT_EQ(gpudeps({"doctor", "--strict", "a"}).status, 1);
}

TEST_F(DoctorOnInstalls, TheRuntimeOfAnotherMajorIsNoMismatch) {
  fake("cudnn", "8.9.7", "a", {"NAMES=runtime"});
  fake("cudnn", "10.1.0", "a");
  EXPECT_THAT(alarms({"a"}), IsEmpty());
}

TEST_F(DoctorOnInstalls, SeveralPartsOfAnotherReleaseAreOneFinding) {
  fake("cudnn", "10.2.0", "a", {"NAMES=wheel"});
  fake("cudnn", "10.1.0", "", {"LIB=" + at("a/lib"), "NAMES=wheel", "PARTS=graph;adv"});
  only_alarm("mixed-cudnn", {"a"});
}

TEST_F(DoctorOnInstalls, SeveralCutFilesAreOneFinding) {
  const std::string folder = fake("cudnn", "10.2.0", "a", {"NAMES=wheel"});
  for (const std::string name : {"/libcudnn_ops.so.10", "/libcudnn_adv.so.10"})
    write(folder + name, bytes_of(folder + name).substr(0, 999));
  EXPECT_THAT(only_alarm("damaged-file", {"a"})["message"], HasSubstr("truncated"));
}

TEST_F(DoctorOnInstalls, WithNoPathOnlyWhatWouldBeUsedCanRaiseAnAlarm) {
  fake("nccl", "3.22.3", "usr", {"LIB=" + system_folder});
  fake("nccl", "3.26.2", "", {"INCLUDE=" + at("usr/include")});
  write("opt/rocm/lib/librccl.so.1", "");
  EXPECT_THAT(diagnosis({}), ElementsAre("warning:header-mismatch", "note:damaged-file"));
  wheel(venv(), "nccl", "3.28.9");
  set("VIRTUAL_ENV", at("venv"));
  EXPECT_THAT(diagnosis({}), UnorderedElementsAre("note:header-mismatch", "note:damaged-file"));
}

TEST_F(DoctorOnInstalls, AnEmbeddedCopyMattersOnlyBesideAnother) {
  const std::string nccl = fake("nccl", "3.28.9", "a") + "/libnccl.so.3" + runpath("$ORIGIN:$ORIGIN/a/lib");
  const auto carry = [&](const std::string& text) {
    compile("libcarrier.so", "const char* text = \"" + text + "\";", "-shared -fPIC -Wl,-soname,libcarrier.so");
  };
  carry("NCCL version 2.16.5+cuda11.8");
  EXPECT_THAT(diagnosis({program("app", {}, "libcarrier.so" + runpath("$ORIGIN"))}), IsEmpty());
  program("app", {}, "libcarrier.so " + nccl);
  EXPECT_THAT(only_alarm("embedded-copy", {"app"})["message"], AllOf(HasSubstr("libcarrier.so"), HasSubstr("2.16.5")));
  carry("this needs NCCL version 2.27.0 or later");
  EXPECT_THAT(diagnosis({"app"}), IsEmpty());
}

TEST_F(DoctorOnInstalls, APrefixsOwnProgramsAreExamined) {
  program("tool/bin/train", {"ncclGetVersion"}, fake("nccl", "3.28.9", "tool") + "/libnccl.so.3");
  apply_fix(only_alarm("unreachable", {"tool"}));
  EXPECT_TRUE(works("tool/bin/train"));
  write("tool/conda-meta/history", "");
  set("LD_LIBRARY_PATH", "");
  only_alarm("unreachable", {"tool"});
}

TEST_F(DoctorOnInstalls, AnEmptyFolderGetsANoteAndAnAbsentOneAnError) {
  write("empty/file", "");
  EXPECT_THAT(diagnosis({"empty"}), ElementsAre("note:nothing-to-examine"));
  EXPECT_EQ(gpudeps({"doctor", "absent"}).status, 2);
}

class DoctorOnABuildTree : public Sandbox {
 protected:
  void SetUp() override {
    Sandbox::SetUp();
    fake("nccl", "3.28.9", "chosen");
    write("project/CMakeLists.txt",
          "cmake_minimum_required(VERSION 3.18)\nproject(p C)\nfind_package(NCCL REQUIRED)\n"
          "add_executable(app app.c)\ntarget_link_libraries(app NCCL::nccl)\ninstall(TARGETS app)\n");
    write("project/app.c",
          "#include <nccl.h>\nint main() { int v; ncclGetVersion(&v); return v < NCCL_VERSION_CODE; }\n");
    const std::string cmake = shell_word(CMAKE_PROGRAM);
    const Outcome built = shell(cmake + " -Sproject -Bbuild -DNCCL_ROOT=" + at("chosen") +
                                " -DCMAKE_MODULE_PATH=" + shell_word(SOURCE_FOLDER "/cmake/modules") + " && " + cmake +
                                " --build build && " + cmake + " --install build --prefix " + at("installed"));
    ASSERT_EQ(built.status, 0) << built.err;
  }
};

TEST_F(DoctorOnABuildTree, ItsProgramsAndThoseBesideItAreHeldAgainstTheRecord) {
  EXPECT_THAT(diagnosis({"build"}), IsEmpty());
  set("LD_LIBRARY_PATH", fake("nccl", "3.29.0", "newer"));
  EXPECT_THAT(diagnosis({"build", "installed/bin/app"}), ElementsAre("note:header-mismatch"));
  set("LD_LIBRARY_PATH", fake("nccl", "3.22.3", "older"));
  EXPECT_THAT(diagnosis({"installed/bin/app"}), IsEmpty());
  EXPECT_FALSE(works("installed/bin/app"));
  const Json finding = only_alarm("older-than-built", {"installed/bin/app", "build"});
  EXPECT_THAT(finding["message"], AllOf(HasSubstr("3.28.9"), HasSubstr("3.22.3")));
  apply_fix(finding);
  EXPECT_TRUE(works("installed/bin/app"));
  EXPECT_THAT(diagnosis({"build", "installed/bin/app"}), IsEmpty());

  remove("build/app");
  EXPECT_THAT(diagnosis({"build"}), ElementsAre("note:nothing-to-examine"));
  remove("chosen/lib");
  EXPECT_THAT(only_alarm("damaged-file", {"build"})["message"], HasSubstr("does not exist"));
  write("build/gpudeps/nccl.json", bytes_of("build/gpudeps/nccl.json").substr(0, 30));
  EXPECT_THAT(gpudeps({"doctor", "build"}).err, HasSubstr("nccl.json: it is cut off"));
}

}  // namespace
}  // namespace gpudeps::testing
