// What `compare` makes of whole reports. compare_test.cpp has how they are read from a launcher's output.
#include "command/sandbox.h"
#include "support/samples.h"

namespace gpudeps::testing {
namespace {

class Nodes : public Sandbox {
 protected:
  static std::string first_release(const Strings& hosts, const std::string& nccl = "2.26.2") {
    std::string lines;
    for (const std::string& host : hosts) lines += list_report(host, nccl) + "\n";
    return lines;
  }
  static std::string this_release(const std::string& host, const std::string& nccl, const std::string& cublas,
                                  const Json& plugins = Json::array()) {
    Json node = Json::parse(list_report(host, nccl));
    node["covers"] = {"nccl", "rccl", "cudnn", "cublas", "plugins"};
    node["cuda_libraries"] = {{{"library", "cublas"}, {"version", cublas}}};
    node["plugins"] = plugins;
    return node.dump() + "\n";
  }
  /// `code hosts` for each finding.
  Strings findings(const std::string& input, const Strings& options = {}) {
    Strings arguments{"compare", "-"};
    append(arguments, options);
    Strings found;
    const Json whole = report(arguments, input);
    for (const Json& finding : whole["findings"])
      found.push_back(finding["code"].get<std::string>() + " " + join(finding.value("hosts", Strings{"-"}), ","));
    return found;
  }
};

TEST_F(Nodes, AHalfUpgradedClusterIsJudgedOnWhatEachReportCovers) {
  const std::string alike = first_release({"a", "b", "c", "d"}) + this_release("e", "2.26.2", "12.8.4") +
                            this_release("f", "2.26.2", "12.8.4");
  EXPECT_THAT(gpudeps({"compare", "-"}, alike).out,
              StartsWith("No faults. Compared 6 nodes. Less was compared on a,b,c,d,"));
  EXPECT_THAT(findings(alike + this_release("g", "2.26.2", "12.1.3")), ElementsAre("node-mismatch g"));
  EXPECT_THAT(findings(alike + first_release({"g"}, "2.22.3") + this_release("h", "2.22.3", "12.8.4")),
              ElementsAre("node-mismatch g,h"));
  // Neither half has the most nodes with 2.26.2, but together they have.
  EXPECT_THAT(findings(first_release({"a", "b"}) + this_release("c", "2.26.2", "1") + this_release("d", "2.26.2", "1") +
                       first_release({"x", "y", "z"}, "2.22.3")),
              ElementsAre("node-mismatch x,y,z"));
}

TEST_F(Nodes, APluginCountsByItsNameAndApiAndAFaultCountsThoughAllHaveIt) {
  const auto node = [](const std::string& host, const Json& api, const Json& problem) {
    const Json plugin{{"kind", "net"},
                      {"path", "/" + host + "/libnccl-net.so"},
                      {"api", api},
                      {"problem", problem},
                      {"severity", "warning"}};
    return this_release(host, "2.26.2", "1", Json::array({plugin}));
  };
  const std::string usual = node("a", 10, nullptr) + node("b", 10, nullptr);
  EXPECT_THAT(findings(usual + node("c", 8, nullptr) + this_release("d", "2.26.2", "1")),
              ElementsAre("node-mismatch c,d"));
  const std::string all_slow = node("a", nullptr, "it will not load") + node("b", nullptr, "it will not load");
  EXPECT_THAT(findings(all_slow), ElementsAre("plugin-unusable a,b"));
  EXPECT_EQ(gpudeps({"compare", "-", "--strict"}, all_slow).status, 1);
}

TEST_F(Nodes, TheExpectedOnesThatSentNothingAreNamedOrCounted) {
  const std::string two = first_release({"GPU08.example.org", "gpu10"});
  EXPECT_THAT(findings(two, {"--expect", "gpu[08-11]"}), ElementsAre("node-missing gpu09,gpu11"));
  EXPECT_THAT(findings(two, {"--expect", "gpu[08,10].example.org"}), IsEmpty());
  EXPECT_THAT(findings(two, {"--expect", "gpu08.other.org"}), ElementsAre("node-missing gpu08.other.org"));
  EXPECT_THAT(findings(first_release({"10.0.0.1"}), {"--expect", "10.0.0.[1-2]"}),
              ElementsAre("node-missing 10.0.0.2"));
  EXPECT_THAT(findings(two, {"--expect", "2"}), IsEmpty());
  EXPECT_THAT(findings(two, {"--expect", "5"}), ElementsAre("node-missing "));
  EXPECT_THAT(gpudeps({"compare", "-", "--expect", "5"}, two).out, HasSubstr("3 expected nodes sent no report"));
  EXPECT_THAT(findings("srun: error\n", {"--expect", "a,b"}), ElementsAre("damaged-file -", "node-missing a,b"));
}

TEST_F(Nodes, AHostThatIsNotExpectedIsNamedButIsNoFault) {
  const std::string two = first_release({"GPU08.example.org", "gpu10"});
  EXPECT_EQ(gpudeps({"compare", "-", "--expect", "gpu08"}, two).out,
            "No faults. Compared 2 nodes. That includes gpu10, which --expect does not name.\n");
  EXPECT_THAT(gpudeps({"compare", "-", "--expect", "gpu[08-09]"}, two).out, HasSubstr("  unexpected  gpu10\n"));
  EXPECT_EQ(gpudeps({"compare", "-", "--expect", "1"}, two).out, "No faults. Compared 2 nodes.\n");
}

TEST_F(Nodes, TheListToExcludeHasSlurmsShortNamesUnlessTheyClash) {
  const std::string usual = first_release({"a", "b", "c"});
  EXPECT_THAT(gpudeps({"compare", "-"}, usual + first_release({"gpu09.x.org", "gpu10.x.org"}, "2.22.3")).out,
              HasSubstr("--exclude='gpu[09-10]'\n"));
  EXPECT_THAT(gpudeps({"compare", "-"}, usual + first_release({"gpu1.east", "gpu1.west"}, "2.22.3")).out,
              HasSubstr("--exclude=gpu1.east,gpu1.west\n"));
}

TEST_F(Nodes, EachFindingOfDoctorIsGivenOnceWithItsHosts) {
  const std::string nccl = fake("nccl", "2.28.9", "nccl", {"CUDA=13.0"});
  program("app", {"ncclGetVersion"}, nccl + "/libnccl.so.2" + runpath(nccl));
  const auto node = [&](const std::string& host, const std::string& driver) {
    machine.host = host;
    return gpudeps({"doctor", "app", "--json", "--driver", driver, "--gpu", "sm_90"}).out;
  };
  const std::string sick = node("n10", "535.104.05");
  const std::string job = node("n1", "580.65.06") + sick + node("n9", "535.104.05") + sick + first_release({"n1"});
  Json expected = Json::parse(sick)["findings"][0];
  Json relayed = report({"compare", "-"}, job)["findings"][0];
  EXPECT_EQ(relayed["hosts"], Json({"n9", "n10"}));
  for (const char* key : {"code", "severity", "message", "fix", "paths"}) EXPECT_EQ(relayed[key], expected[key]) << key;
  EXPECT_THAT(gpudeps({"compare", "-"}, job).out,
              AllOf(HasSubstr("nodes       n[9-10]\n"), Not(HasSubstr("error[node-mismatch]"))));
  EXPECT_EQ(report({"compare", "-"}, job)["findings"][1]["hosts"], Json({"n1"})) << "its verdict differs";
}

TEST_F(Nodes, VerdictsAreComparedAmongTheReportsThatHaveThem) {
  const auto node = [](const std::string& host, const Json& starts, const Json& uses_gpu) {
    const Json verdict{
        {"name", "/" + host + "/train"}, {"built_for", "cuda"}, {"starts", starts}, {"uses_gpu", uses_gpu}};
    return Json{{"schema", 1}, {"host", host}, {"findings", Json::array()}, {"verdicts", Json::array({verdict})}}
        .dump();
  };
  const std::string alike =
      node("a", true, true) + node("b", true, true) + R"({"schema":1,"host":"old","findings":[]})";
  EXPECT_THAT(findings(alike), IsEmpty());
  EXPECT_THAT(findings(alike + first_release({"a", "z"})), IsEmpty());
  EXPECT_THAT(findings(alike + node("c", true, false) + node("d", false, false) + node("e", nullptr, nullptr) +
                       R"({"schema":1,"host":"f","findings":[],"verdicts":[]})"),
              ElementsAre("node-mismatch c,d,e,f"));
  EXPECT_THAT(
      gpudeps({"compare", "-"}, alike + node("c", true, false)).out,
      HasSubstr(R"(c: verdict "train for cuda will not use the GPU" in place of verdict "train for cuda will use)"));
}

TEST_F(Nodes, APageKeepsItsPermissionsAndIsWrittenThoughNobodyReadsTheOutput) {
  std::string job;
  for (int host = 0; host < 2000; ++host) job += R"({"schema":1,"host":"cut off)" + std::string("\n");
  write("job", first_release({"a"}) + job);
  const std::string compare = quoted_path(GPUDEPS_PROGRAM) + " compare job --html page.html | true";
  write("page.html", "an earlier one");
  EXPECT_EQ(shell("chmod 600 page.html; umask 022; " + compare + "; stat -c %a page.html").out, "600\n");
  EXPECT_THAT(bytes_of("page.html"), HasSubstr("</html>"));
  EXPECT_EQ(shell("chmod 644 page.html; umask 077; " + compare + "; stat -c %a page.html").out, "644\n");
  EXPECT_EQ(shell("rm page.html; umask 027; " + compare + "; stat -c %a page.html").out, "640\n");
}

TEST_F(Nodes, TheDraftOfAKilledRunIsNotInTheWayOfOneWithTheSameProcessId) {
  write("job", first_release({"a"}));
  shell(": >.gpudeps-$$; exec " + quoted_path(GPUDEPS_PROGRAM) + " compare job --html page.html");
  EXPECT_THAT(bytes_of("page.html"), HasSubstr("</html>"));
}

TEST_F(Nodes, APageChangesNeitherOutputNorStatus) {
  const std::string job = first_release({"a", "b"}) + first_release({"c"}, "2.22.3");
  write("page.html", "an earlier one");
  const Outcome with_page = gpudeps({"compare", "-", "--html", "page.html"}, job);
  EXPECT_EQ(with_page.status, 1);
  EXPECT_EQ(with_page.out, gpudeps({"compare", "-"}, job).out);
  EXPECT_THAT(bytes_of("page.html"), AllOf(StartsWith("<!doctype html>"), HasSubstr("2.22.3")));
}

TEST_F(Nodes, APageThatCannotBeWrittenIsAnErrorAndCostsNoFile) {
  const std::string job = first_release({"a"});
  write("out/a.json", job);
  write("out/page.html", "an earlier one");
  ASSERT_EQ(shell("mkfifo out/pipe").status, 0);
  for (const char* path : {"out/absent/page.html", "out", "out/pipe", "out/a.json", ""})
    EXPECT_EQ(gpudeps({"compare", "out/a.json", "--html", path}).status, 2) << path;
  const Outcome disk_full =
      shell("trap '' XFSZ; ulimit -f 1;" + quoted_path(GPUDEPS_PROGRAM) + " compare out/a.json --html out/page.html");
  EXPECT_EQ(disk_full.status, 2);
  EXPECT_THAT(disk_full.err, HasSubstr("page.html: it cannot be written"));
  EXPECT_THAT(names_in(at("out")), ElementsAre("a.json", "page.html", "pipe"));
  EXPECT_EQ(bytes_of("out/page.html") + bytes_of("out/a.json"), "an earlier one" + job);
}

}  // namespace
}  // namespace gpudeps::testing
