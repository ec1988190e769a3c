// The lists and examples in the docs are those of the code.
#include <regex>

#include "command/sandbox.h"
#include "packages/packages.h"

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

TEST_F(Docs, TheFindingCodesAreThoseOfTheCode) {
  const auto documented = matches(text_of("docs/findings.md"), "\n\\| `([a-z-]+)` \\|");
  const std::string sources = text_of("src/*/*.cpp");
  std::set<std::string> in_code{"mixed-cudnn", "mixed-parts", "wrong-library",
                                "wrong-machine"};  // put together, or taken from a list
  for (const std::string& code :
       matches(sources,
               R"re((?:[Ff]inding\{|add\(\s*\{|remarks.push_back\(\s*\{|code = |Remark\{)\s*"([a-z-]+[a-z])")re")) {
    in_code.insert(code);
  }
  EXPECT_THAT(in_code, ::testing::UnorderedElementsAreArray(documented));
  for (const std::string& code : matches(text_of("docs/troubleshooting.md"), "`([a-z]+-[a-z-]+)`"))
    EXPECT_TRUE(documented.contains(code)) << code;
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

TEST_F(Docs, TheTableOfPackagesIsThatOfTheCode) {
  std::multiset<std::string> rows;
  for (const Package& row : known_packages()) {
    rows.insert("`" + std::string(row.import_name) + "` | " + row.first.text() + " to " + row.last.text());
  }
  EXPECT_EQ(matches(text_of("docs/python.md"), "\n\\| (`\\w+` \\| [0-9.]+ to [0-9.]+)"), rows);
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
