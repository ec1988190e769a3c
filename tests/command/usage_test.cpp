#include "command/sandbox.h"

namespace gpudeps::testing {
namespace {

class Usage : public Sandbox {
 protected:
  /// What the real command prints on a terminal of 80 columns.
  std::string on_a_terminal(const std::string& line) {
    link("bin/gpudeps", GPUDEPS_PROGRAM);
    return shell("script -qc 'stty cols 80; " + line + "' /dev/null").out;
  }
};

TEST_F(Usage, ABadArgumentIsNamedOnStandardError) {
  for (const Strings& arguments : std::vector<Strings>{{"lsit"},
                                                       {"list", "--jsno"},
                                                       {"flags", "nccl2"},
                                                       {"flags", "nccl", "2.x"},
                                                       {"flags", "nccl", "9...8"},
                                                       {"flags", "nccl", "--cuda", "twelve"},
                                                       {"inspect", "a", "extra"},
                                                       {"why", "--pid", "seven"},
                                                       {"doctor", "--gpu", "H100"},
                                                       {"doctor", "--driver", "12.4"}}) {
    const Outcome outcome = gpudeps(arguments);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr(arguments.back()));
  }
  for (const Strings& arguments :
       std::vector<Strings>{{"inspect"}, {"flags"}, {"why"}, {"compare"}, {"why", "a", "--pid", "1"}, {"doctor", ""}}) {
    EXPECT_EQ(gpudeps(arguments).status, 2);
  }
}

TEST_F(Usage, ASlipGetsASuggestion) {
  EXPECT_THAT(gpudeps({"docter", "."}).err, HasSubstr("did you mean doctor?"));
  EXPECT_THAT(gpudeps({"lsit"}).err, HasSubstr("did you mean list?"));
  EXPECT_THAT(gpudeps({"WHY", "torch"}).err, HasSubstr("did you mean why?"));
  EXPECT_THAT(gpudeps({"doctor", "--stirct"}).err, HasSubstr("did you mean --strict?"));
  EXPECT_THAT(gpudeps({"torch"}).err, HasSubstr("see gpudeps --help"));
}

TEST_F(Usage, CudaMayBeGivenWithItsMinor) {
  const std::string for_12 = fake("nccl", "3.22.3", "for12", {"CUDA=12.4"});
  set("CMAKE_PREFIX_PATH", parent_of(fake("nccl", "3.28.9", "for13", {"CUDA=13.0"})) + ":" + at("for12"));
  EXPECT_THAT(gpudeps({"flags", "nccl", "--cuda", "12.8", "--libs"}).out, HasSubstr(for_12));
}

TEST_F(Usage, EachFolderThatWasSearchedGetsALine) {
  program("app", {}, fake("nccl", "3.28.9", "gone") + "/libnccl.so.3");
  remove("gone");
  set("LD_LIBRARY_PATH", at("one") + ":" + at("two"));
  EXPECT_THAT(gpudeps({"doctor", "app", "--verbose"}).out,
              HasSubstr("  searched    " + at("one") + "\n              " + at("two") + "\n"));
}

TEST_F(Usage, HelpAndVersionComeAsTextAndAsJson) {
  const std::string version(trim(read_text(SOURCE_FOLDER "/VERSION").value_or("")));
  EXPECT_EQ(gpudeps({"--version"}).out, "gpudeps " + version + "\n");
  EXPECT_EQ(report({"--version"})["version"], version);
  EXPECT_THAT(report({"doctor", "--help"})["help"], HasSubstr("--strict"));
  for (const std::string& line : words(gpudeps({"--help"}).out + gpudeps({"doctor", "--help"}).out, "\n"))
    EXPECT_LE(line.size(), 80U) << line;
}

TEST_F(Usage, CmakeDirOfABuildIsTheCheckoutsModules) {
  EXPECT_EQ(shell(quoted_path(GPUDEPS_PROGRAM) + " cmake-dir").out, real_path(SOURCE_FOLDER "/cmake/modules") + "\n");
  ASSERT_EQ(shell("mkdir -p bin && cp" + quoted_path(GPUDEPS_PROGRAM) + " bin/").status, 0);
  EXPECT_THAT(shell("gpudeps cmake-dir").err, HasSubstr("not installed"));
}

TEST_F(Usage, OutputThatCannotBeWrittenIsAnError) {
  EXPECT_EQ(shell(quoted_path(GPUDEPS_PROGRAM) + " --version >/dev/full").status, 2);
}

TEST_F(Usage, ColourNeedsATerminalAndNoColorTurnsItOff) {
  if (!has_program("script")) GTEST_SKIP() << "no script(1)";
  fake("nccl", "2.26.2", "a/folder/that/does/not/fit/beside/the/rest");
  EXPECT_THAT(on_a_terminal("gpudeps list a"), HasSubstr("\x1b[1m"));
  EXPECT_THAT(on_a_terminal("gpudeps list a | cat"), AllOf(HasSubstr("2.26.2"), Not(HasSubstr("\x1b"))));
  const std::string plain = on_a_terminal("NO_COLOR=1 gpudeps list a");
  EXPECT_THAT(plain, AllOf(HasSubstr("\n    " + at("a/folder")), Not(HasSubstr("\x1b"))));
}

}  // namespace
}  // namespace gpudeps::testing
