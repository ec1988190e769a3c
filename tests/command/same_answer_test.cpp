// One fault has one code and one severity, whichever library it is in.
#include <sys/stat.h>

#include <filesystem>

#include "command/sandbox.h"

namespace gpudeps::testing {
namespace {

struct AnyLibrary {
  std::string soname;
  std::string function;
};

// NOLINTNEXTLINE(misc-multiple-inheritance): GoogleTest's way to give a fixture parameters
class SameAnswer : public Sandbox, public ::testing::WithParamInterface<AnyLibrary> {
 protected:
  void SetUp() override {
    Sandbox::SetUp();
    file = build("lib/" + GetParam().soname, "int NAME() { return 0; }");
    program("app", {GetParam().function}, file + runpath(at("lib")));
  }
  std::string build(const std::string& path, const std::string& code, const std::string& arguments = "") const {
    return compile(path, replace_all(code, "NAME", GetParam().function),
                   "-shared -fPIC -Wl,-soname," + GetParam().soname + " " + arguments);
  }
  void expect(const std::string& code) const {
    EXPECT_THAT(alarms({"app"}), ElementsAre("error:" + code));
    EXPECT_EQ(verdict_on("app", {"app"}), "false false " + code);
  }

  std::string file;
};

TEST_P(SameAnswer, ForEachFaultOfAFile) {
  EXPECT_THAT(alarms({"app"}), IsEmpty());
  const std::string whole = bytes_of(file);
  for (const std::string& bytes : {std::string(), whole.substr(0, whole.size() / 3), std::string(200, 'x')}) {
    write(file, bytes);
    expect("damaged-file");
  }
  link(file, "nowhere");
  expect("damaged-file");

  write(file, whole);
  set_machine_field(file, EM_S390);
  expect("wrong-machine");

  write(file, bytes_of("app"));
  expect("wrong-library");
  compile(file, "int other() { return 0; }", "-shared -fPIC -Wl,-soname,libother.so.5");
  expect("wrong-library");
  remove(file);
  std::filesystem::create_directory(file);
  expect("wrong-library");

  remove(file);
  expect("not-installed");
  write(file + ".1.0", whole);
  expect("unreachable");
  build(file, "int unrelated() { return 0; }");
  expect("missing-symbol");

  const auto with_version = [&](const std::string& version) {
    build(file, "int NAME() { return 0; }", "-Wl,--version-script," + write("script", version + " { global: *; };"));
  };
  with_version("LATER");
  program("app", {GetParam().function}, file + runpath(at("lib")));
  with_version("EARLIER");
  expect("runtime-too-old");
}

TEST_P(SameAnswer, WhetherTheFileItsFolderOrItsUserIsNamed) {
  write(file, "");
  for (const std::string& subject : {file, at("lib"), at("app")})
    EXPECT_THAT(alarms({subject}), ElementsAre("error:damaged-file")) << subject;
  remove(file);
  mkfifo(file.c_str(), 0644);
  EXPECT_THAT(alarms({"."}), ElementsAre("error:wrong-library"));
}

TEST_P(SameAnswer, ForASoundFileThatThisUserMayNotRead) {
  const std::string app = program("bin/app", {GetParam().function}, file + runpath(at("lib")));
  const auto expect_unreadable = [&](const std::string& subject) {
    EXPECT_THAT(only_alarm("unreadable", {subject})["fix"], HasSubstr("as a user who may read it")) << subject;
  };
  for (const std::string& closed : {file, at("lib")}) {
    for (const std::string& subject : {app, at(".")}) while_closed(closed, [&] { expect_unreadable(subject); });
  }
  write("store/copy", bytes_of(file));
  link(file, at("store/copy"));
  while_closed("store", [&] { expect_unreadable(app); });
}

TEST_P(SameAnswer, ForAnImportThatIsSureOrGuarded) {
  const std::string site = venv();
  shared(site + "/kit/_plain.so", {});
  shared(site + "/kit/_gpu.so", {GetParam().function}, file);
  remove(file);
  write(site + "/kit/__init__.py", "from . import _gpu\n");
  EXPECT_THAT(diagnosis({"venv"}), ElementsAre("error:not-installed"));
  write(site + "/kit/__init__.py", "try:\n    from . import _gpu\nexcept ImportError:\n    pass\n");
  EXPECT_THAT(diagnosis({"venv"}), ElementsAre("note:not-installed"));
}

TEST_P(SameAnswer, ForTheModuleThatAnImportIsSureToLoad) {
  const std::string site = venv();
  set("VIRTUAL_ENV", at("venv"));
  shared(site + "/kit/sub/_gpu.so", {GetParam().function}, file + runpath(at("lib")));
  write(site + "/kit/__init__.py", "from . import _C\n");
  const std::string module = shared(site + "/kit/_C.so", {});
  write(site + "/kit/libscript.so", "INPUT(libsolver.so.1)");
  const auto expect_of_all = [&](const Strings& expected) {
    for (const char* subject : {"kit", "kit.sub", "venv"}) EXPECT_EQ(alarms({subject}), expected) << subject;
  };
  expect_of_all({});
  set_machine_field(module, EM_S390);
  expect_of_all({"error:wrong-machine"});
  distribution(site, "kit", "1.0", "", "kit/_C.so,,\nkit/sub/_gpu.so,,\n");
  EXPECT_EQ(report({"why", "kit.sub"})["verdicts"][0]["name"], "kit.sub");
  remove(site + "/kit-1.0.dist-info");
  shared(site + "/kit/_C.abi3.so", {});
  expect_of_all({});
  remove(site + "/kit/_C.abi3.so");
  write(module, "version 1\noid sha256:0\n");
  expect_of_all({"error:damaged-file"});
  link(module, "gone");
  expect_of_all({"error:damaged-file"});
}

TEST_P(SameAnswer, ForAnEnvironmentWhosePythonIsGone) {
  const std::string site = venv();
  const std::string module = shared(site + "/kit/_gpu.so", {GetParam().function}, file + runpath(at("lib")));
  remove("venv/bin/python3");
  link("venv/bin/python", "gone");
  for (const std::string& subject : {at("venv"), site + "/kit", module})
    EXPECT_THAT(alarms({subject}), ElementsAre("error:damaged-file")) << subject;
}

INSTANTIATE_TEST_SUITE_P(Libraries, SameAnswer,
                         ::testing::Values(AnyLibrary{"libnccl.so.3", "ncclGetVersion"},
                                           AnyLibrary{"libcufft.so.99", "cufftCreate"},
                                           AnyLibrary{"libsolver.so.1", "solve"}),
                         [](const auto& library) { return split(library.param.soname, ".")[0]; });

}  // namespace
}  // namespace gpudeps::testing
