// Versions, requirements and markers, with Python's `packaging` as the oracle.
#include <filesystem>

#include "packages/distribution.h"
#include "sandbox.h"
#include "util/quoting.h"

namespace gpudeps::testing {
namespace {

class Requirements : public Sandbox {
 protected:
  /// Seeded input, each with the answer of `packaging`. Empty if no Python has that.
  Json cases(const std::string& kind) const {
    for (const char* python : {"python3", "/usr/bin/python3"}) {
      if (shell(shell_words({python, "-c", "import packaging.version"})).status != 0) continue;
      return Json::parse(shell(shell_words({python, SOURCE_FOLDER "/tests/command/packaging_cases.py", kind})).out);
    }
    return Json::array();
  }
};

TEST_F(Requirements, VersionsAreOrderedAndMatchedAsByPackaging) {
  const Json all = cases("versions");
  if (all.empty()) GTEST_SKIP() << "this needs Python's packaging";
  for (const Json& one : all) {
    const std::string text = one["version"];
    const auto version = WheelVersion::parse(text);
    const auto other = WheelVersion::parse(one["other"].get<std::string>());
    ASSERT_EQ(version.has_value(), one["is_valid"].get<bool>()) << one;
    if (!version) continue;
    ASSERT_EQ(int{*version > other.value()} - int{*version < other.value()}, one["order"].get<int>()) << one;
    const auto answer = satisfies(text, one["specifiers"].get<std::string>());
    ASSERT_EQ(answer ? Json(*answer) : Json(), one["satisfies"]) << one;
  }
}

TEST_F(Requirements, RequirementsAndMarkersAreReadAsByPackaging) {
  const Json all = cases("requirements");
  if (all.empty()) GTEST_SKIP() << "this needs Python's packaging";
  for (const Json& one : all) {
    const Requirement requirement = Requirement::parse(one["line"].get<std::string>()).value();
    const Truth holds =
        marker_holds(requirement.marker, {one["python"], one["machine"]}, one["extra"].get<std::string>());
    ASSERT_NE(holds, Truth::maybe) << one;
    ASSERT_EQ(Json::array({requirement.name, requirement.extras, requirement.url, requirement.accepts("1.1"),
                           holds == Truth::yes}),
              one["answers"])
        << one;
  }
}

TEST_F(Requirements, MetadataIsAMailHeaderWithMarkersForThisEnvironment) {
  write("site/a-1.dist-info/METADATA",
        "Name: a\r\nLicense: MIT\r\n \r\n  Requires-Dist: in-the-licence\r\n"
        "requires-dist: Folded_Name\r\n\t(== 2.0) ;\r\n python_version < '3.13'\r\n"
        "Requires-Dist: other-python==1; python_version >= '3.13'\r\n"
        "Requires-Dist: other-cpu==1; platform_machine == 'aarch64' and extra == 'gpu'\r\n"
        "REQUIRES-DIST: extra==3; extra == 'gpu'\r\n"
        "Requires-Dist: undecided==4; python_full_version > '3.12.4'\r\n"
        "\r\nRequires-Dist: in-the-description\r\n");
  Strings found;
  for (const Requirement& one : distributions_in({at("site")}, {"3.12", "x86_64"}).at(0).requirements())
    found.push_back(one.name + " " + one.pin + (one.only_with_extra ? "?" : ""));
  EXPECT_THAT(found, ElementsAre("folded-name 2.0", "extra 3?", "undecided 4?"));
}

TEST_F(Requirements, AnOversizedFileCostsOnlyItsOwnAnswer) {
  const std::string site = venv();
  write(wheel(site, "nccl", "3.28.9") + "/libnccl.so.3", "cut");
  const std::string record = distribution(site, "large", "1.0") + "/RECORD";
  std::filesystem::resize_file(at(record), limits::text_file_bytes + 1);
  EXPECT_THAT(diagnosis({at("venv")}),
              AllOf(::testing::Contains("warning:unreadable"), ::testing::Contains(StartsWith("error:"))));
  EXPECT_THAT(gpudeps({"doctor", at("venv")}).out, HasSubstr("RECORD cannot be read"));
}

}  // namespace
}  // namespace gpudeps::testing
