// The lists and examples in the docs are those of the code.
#include <fstream>
#include <regex>

#include "command/sandbox.h"
#include "rules/registry.h"

namespace gpudeps::testing {
namespace {

class Docs : public Sandbox {
 protected:
  std::string text_of(const std::string& pattern) const {
    std::string text;
    for (const std::string& path : glob_below(SOURCE_FOLDER, pattern)) text += bytes_of(path);
    EXPECT_NE(text, "") << pattern;
    return text;
  }
  static std::multiset<std::string> matches(const std::string& text, const std::string& expression) {
    const std::regex pattern(expression);
    return {std::sregex_token_iterator(text.begin(), text.end(), pattern, 1), std::sregex_token_iterator()};
  }
};

TEST_F(Docs, ThePageOfFindingsIsMadeFromTheRules) {
  const std::string page = SOURCE_FOLDER "/docs/findings.md";
  if (Machine::current().get("GPUDEPS_UPDATE_DOCS") == "1") std::ofstream(page) << findings_manual();
  EXPECT_EQ(bytes_of(page), findings_manual());
}

TEST_F(Docs, EachRuleHasAFileOfItsNameAndASnapshot) {
  Strings files;
  for (const Rule* rule : all_rules()) {
    const std::string code(rule->code);
    files.push_back(replace_all(code, "-", "_") + ".cpp");
    EXPECT_TRUE(is_file(SOURCE_FOLDER "/tests/command/snapshots/" + code + ".txt")) << code;
  }
  EXPECT_THAT(names_in(SOURCE_FOLDER "/src/rules/codes"), ::testing::UnorderedElementsAreArray(files));
}

TEST_F(Docs, TheLimitsAreThoseOfTheCode) {
  std::multiset<std::string> in_code;
  for (const std::string& value : matches(text_of("src/util/limits.h"), "constexpr uint64_t \\w+ = ([^;]+);")) {
    const std::string last = words(value).back();
    in_code.insert(has(value, "<<") ? std::to_string(uint64_t{1} << std::stoi(last)) : last);
  }
  const std::string table = text_of("docs/command.md");
  EXPECT_EQ(matches(replace_all(table.substr(table.find("## Limits")), ",", ""), "\\| ([0-9]+) \\|"), in_code);
}

TEST_F(Docs, TheSynopsisOfEachCommandHasItsFlagsAndNoOthers) {
  for (const std::string& command : matches(gpudeps({"--help"}).out, "\n  ([a-z][a-z-]+) ")) {
    const auto rows = matches(text_of("docs/command.md"), "\n\\| (`" + command + "[ `][^|]*)\\|");
    ASSERT_FALSE(rows.empty()) << command;
    const auto documented = matches(join({rows.begin(), rows.end()}, " ") + " --help --json", "(--[a-z]+)");
    const auto offered = matches(gpudeps({command, "--help"}).out, "\n +(?:-h, *)?(--[a-z]+)");
    EXPECT_EQ(std::set(documented.begin(), documented.end()), std::set(offered.begin(), offered.end())) << command;
  }
}

TEST_F(Docs, EveryLinkLeadsToAFile) {
  for (const char* pattern : {"*.md", "docs/*.md"}) {
    for (const std::string& page : glob_below(SOURCE_FOLDER, pattern)) {
      for (const std::string& target : matches(bytes_of(page), R"(\]\(([^):#]+)[)#])")) {
        EXPECT_TRUE(is_present(join_path(parent_of(page), target))) << page << ": " << target;
      }
    }
  }
}

}  // namespace
}  // namespace gpudeps::testing
