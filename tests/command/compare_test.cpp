#include <random>

#include "command/sandbox.h"
#include "support/samples.h"
#include "util/limits.h"

namespace gpudeps::testing {
namespace {

class Compare : public Sandbox {
 protected:
  /// The hosts that differ, and then each complaint about the input.
  Strings verdict(const std::string& input) {
    Strings found;
    const Json whole = report({"compare", "-"}, input);
    for (const Json& finding : whole["findings"]) {
      append(found, finding["code"] == "node-mismatch" ? finding["hosts"].get<Strings>() : Strings{finding["message"]});
    }
    return found;
  }
  std::string refusal(const std::string& input) {
    const Outcome outcome = gpudeps({"compare", "-"}, input);
    EXPECT_EQ(outcome.status, 2);
    return outcome.err;
  }

  const std::string a = list_report("a", "2.26.2");
  const std::string b = list_report("b", "2.26.2");
  const std::string odd = list_report("odd", "2.22.3");
};

TEST_F(Compare, AVersionItsCudaAndTheDriverCountButPathsDoNot) {
  EXPECT_THAT(verdict(a + "\n" + b), IsEmpty());
  EXPECT_THAT(
      verdict(join({odd, list_report("cuda", "2.26.2", "13.0"), a, list_report("driver", "2.26.2", "12.8", "535.1"), b,
                    R"({"schema":1,"host":"bare","driver":"580.65.06","installs":[]})"},
                   "\n")),
      ElementsAre("bare", "cuda", "driver", "odd"));
  EXPECT_THAT(gpudeps({"compare", write("1", a), write("2", odd), write("3", b)}).out,
              HasSubstr("odd: NCCL 2.22.3 (CUDA 12.8) in place of NCCL 2.26.2 (CUDA 12.8)"));
}

TEST_F(Compare, WhichOfSeveralReleasesLoadsCountsAndSoDoesAStrayPart) {
  const auto node = [&](const std::string& host, const Strings& folders) {
    machine.host = host;
    set("LD_LIBRARY_PATH", join(folders, ":"));
    return gpudeps({"list", "--json"}).out;
  };
  const std::string recent = fake("nccl", "2.26.2", "new");
  const std::string old = fake("nccl", "2.22.3", "old");
  const std::string reports = node("a", {recent, old}) + node("b", {recent, old}) + node("c", {old, recent});
  EXPECT_THAT(verdict(reports), ElementsAre("c"));
  EXPECT_THAT(gpudeps({"compare", "-"}, reports).out,
              HasSubstr("c: NCCL 2.22.3 (CUDA 12.8) and 2.26.2 (CUDA 12.8, not loaded by default) in place of"));
  const std::string both = node("a", {recent, old});
  const std::string one = node("b", {recent});
  EXPECT_THAT(gpudeps({"compare", "-"}, both + one).out,
              HasSubstr("b: no NCCL 2.22.3 (CUDA 12.8, not loaded by default)\n"));
  EXPECT_THAT(gpudeps({"compare", "-"}, both + one + node("c", {recent})).out,
              HasSubstr("a: also NCCL 2.22.3 (CUDA 12.8, not loaded by default)\n"));

  const std::string on_the_path = node("a", {recent});
  set("NCCL_HOME", at("new"));
  EXPECT_THAT(verdict(on_the_path + node("b", {})), IsEmpty());

  const std::string cudnn = fake("cudnn", "9.10.0", "cudnn", {"NAMES=wheel"});
  const std::string whole = node("a", {cudnn}) + node("b", {cudnn});
  fake("cudnn", "9.19.0", "", {"LIB=" + cudnn, "NAMES=wheel", "PARTS=adv"});
  EXPECT_THAT(verdict(whole + node("c", {cudnn})), ElementsAre("c"));
}

TEST_F(Compare, RanksOnOneHostAreOneNodeAndATieDoesNotDependOnTheOrder) {
  EXPECT_THAT(verdict(odd + odd + "\n" + odd + "\n" + a + "\n" + b), ElementsAre("odd"));
  EXPECT_THAT(verdict(a + "\n" + odd), ElementsAre("odd"));
  EXPECT_THAT(verdict(odd + "\n" + a), ElementsAre("odd"));
  EXPECT_THAT(gpudeps({"compare", "-"}, a + "\n" + list_report("a", "2.22.3")).out,
              HasSubstr("  some see    NCCL 2.22.3 (CUDA 12.8), 2.26.2 (CUDA 12.8)\n\n"));
}

TEST_F(Compare, AnEmptyFileIsNotBlamedOnTheLaunchersLabels) {
  EXPECT_EQ(report({"compare", write("a.json", a), write("b.json", "")})["findings"][0]["fix"],
            "# run gpudeps again where this file came from, and look at its errors");
}

TEST_F(Compare, LabelsChatterABomAndCrlfChangeNothing) {
  for (const std::string label :
       {"", " 7: ", "[1,7]<stdout>:", "[prterun-n1-77@1,7]<stdout>: ", "gpu-7.example.org: ", "n7: 0: ", "[7] "}) {
    const Strings lines{"\xef\xbb\xbf" + label + a,
                        "srun: job 12 queued and waiting for resources",
                        label + odd,
                        "",
                        "pdsh@head: n9: ssh exited with exit code 255",
                        label + R"({"level": "info"})",
                        label + R"({"library": "ucx", "msg": "up"})",
                        R"([0] info: job "x" nodes {n[1-3]})",
                        "{ not json }",
                        R"(mpirun: could not find "host" in the list)",
                        label + b};
    EXPECT_THAT(verdict(join(lines, "\r\n")), ElementsAre("odd")) << label;
  }
}

TEST_F(Compare, AReportThatWasSpreadOverLinesIsPutTogether) {
  for (size_t cut = 2; cut < odd.size(); ++cut) {
    EXPECT_THAT(verdict("0: " + odd.substr(0, cut) + "\n1: " + a + "\n0: " + odd.substr(cut) + "\n2: " + b),
                ElementsAre("odd"))
        << cut;
    EXPECT_THAT(verdict("[1,0]<stdout>:" + odd.substr(0, cut) + "[1,1]<stdout>:" + a +
                        "\n[1,0]<stdout>:" + odd.substr(cut) + "\n" + b),
                ElementsAre("odd"))
        << cut;
  }
  EXPECT_THAT(verdict(join({Json::parse(a).dump(2), Json::parse(odd).dump(2), Json::parse(b).dump(2)}, "\n")),
              ElementsAre("odd"));
}

TEST_F(Compare, EachLaunchersLabelIsReadWhereverItBreaksAReport) {
  // The path holds what looks like labels, and a break may leave any of them at the start of a line.
  fake("nccl", "2.26.2", "tree/a: 12: [3] b [1,2] c");
  const std::string whole(trim(gpudeps({"list", "tree", "--json"}).out));
  const std::vector<std::pair<std::string, std::string>> launchers{{"  @: ", "\n"},
                                                                   {"[1,@]<stdout>:", ""},
                                                                   {"[1,@]<stdout>: ", ""},
                                                                   {"[1,@][gpu:77]<stdout>: ", ""},
                                                                   {"[@] ", ""},
                                                                   {"gpu@.example: ", "\n"},
                                                                   {"gpu: @: ", "\n"},
                                                                   {"[pod/train-@/main] ", "\n"},
                                                                   {"[pod/train-@/main] ", ""},
                                                                   {"[pod/mpi/main] [@] ", "\n"}};
  for (const auto& [pattern, line_end] : launchers) {
    std::string starts;
    std::string ends;
    for (size_t cut = 1; cut < whole.size(); ++cut) {
      const std::string label = replace_all(pattern, "@", std::to_string(cut));
      const std::string text = replace_all(whole, "node1", std::to_string(10000 + cut));
      starts.append(label).append(text, 0, cut).append(line_end);
      ends.append(label).append(text, cut).append("\n");
    }
    EXPECT_EQ(gpudeps({"compare", "-"}, starts + ends).out,
              "No faults. Compared " + std::to_string(whole.size() - 1) + " nodes.\n")
        << pattern;
  }
}

TEST_F(Compare, OtherOutputOfAnyLengthAndWithAnyBracesCostsNoReport) {
  const Strings chatter{"{",
                        "int main() {",
                        R"(}}]} "x"]})",
                        R"({"step": 3, "note": "cut off)",
                        R"({"host": "gpu1", "note": "cut off)",
                        R"({"schema": "https://example.org", "host": "gpu1"})",
                        R"({"schema": 1, "host": "gpu1", "event": "up"})",
                        R"({"host":)" + std::string(1000, '['),
                        std::string(1000, '{')};
  const auto job_with = [&](const std::string& text, const std::string& label) {
    return join({label + text, label + a, label + text + " " + odd.substr(0, 30), label + odd.substr(30), label + b,
                 label + text},
                "\n");
  };
  for (const std::string& text : chatter) {
    for (const std::string label : {"", "3: ", "[3] ", "[1,3]<stdout>:"})
      EXPECT_THAT(verdict(job_with(text, label)), ElementsAre("odd")) << label << text;
  }
  const std::string progress_bar = "3: " + std::string(limits::report_bytes - 20, '\r');
  EXPECT_THAT(verdict(progress_bar + odd.substr(0, 40) + "\n3: " + odd.substr(40) + "\n" + a + b), ElementsAre("odd"));
}

TEST_F(Compare, NoMixOfPiecesAndChatterCostsAReport) {
  const Strings scraps{"{", "}", "[", "]", "\"", "\\", ":", " ", "\r", "x", "12: ", "\"host\"", "{\"host\":", "]}"};
  const std::vector<std::pair<std::string, std::string>> launchers{
      {"@: ", "\n"}, {"[1,@]<stdout>: ", ""}, {"[@] ", ""}};
  for (unsigned seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    const auto& [pattern, piece_end] = launchers[seed % launchers.size()];
    const auto chatter = [&] {
      std::string text = "x";
      while (random() % 12 != 0) text += scraps[random() % scraps.size()];
      return text + "\n";
    };
    std::vector<Strings> pieces(4);
    for (size_t rank = 0; rank < pieces.size(); ++rank) {
      pieces[rank] = {chatter()};
      const std::string whole = list_report("n" + std::to_string(rank), "2.26.2");
      for (size_t at = 0, length = 0; at < whole.size(); at += length) {
        length = 1 + random() % 40;
        pieces[rank].push_back(whole.substr(at, length) + (at + length < whole.size() ? piece_end : "\n"));
      }
      pieces[rank].push_back(chatter());
    }
    std::string output;
    while (!std::ranges::all_of(pieces, &Strings::empty)) {
      const size_t rank = random() % pieces.size();
      if (pieces[rank].empty()) continue;
      output += replace_all(pattern, "@", std::to_string(rank)) + pieces[rank].front();
      pieces[rank].erase(pieces[rank].begin());
    }
    ASSERT_EQ(gpudeps({"compare", "-"}, output).out, "No faults. Compared 4 nodes.\n") << "seed " << seed << "\n"
                                                                                       << output;
  }
}

TEST_F(Compare, ALineCutAnywhereIsReportedWithItsPlace) {
  for (const std::string label : {"", "3: "}) {
    // Less than `{"s`, or an end without any key of a report, could be any program's.
    for (size_t cut = 3; cut < odd.size(); ++cut) {
      EXPECT_THAT(verdict(a + "\n" + label + odd.substr(0, cut) + "\n" + b + "\n"),
                  ElementsAre(HasSubstr("standard input, line 2")))
          << cut;
      if (cut > odd.find("\"library_file\"")) continue;
      EXPECT_THAT(verdict(a + "\n" + label + odd.substr(cut) + "\n" + b + "\n"),
                  ElementsAre(HasSubstr("standard input, line 2")))
          << cut;
    }
  }
  EXPECT_THAT(verdict(a + "\n" + replace_all(odd, "\"driver\":", "\"driver\";")),
              ElementsAre(HasSubstr("line 2: the report is garbled")));
}

TEST_F(Compare, TheOrderAndSpellingOfKeysDoNotCount) {
  for (const std::string& first : Strings{R"("rack":"a1")", R"("plugins":[])", R"("meta":{"schema":2,"x":[1e+3,null]})",
                                          R"("note":")" + std::string(9000, '{') + '"'}) {
    EXPECT_THAT(verdict(a + "\n{" + first + "," + odd.substr(1) + "\n" + b), ElementsAre("odd")) << first;
  }
  EXPECT_THAT(verdict(a + replace_all(odd, "schema", "\\u0073chema") + b), ElementsAre("odd"));
  EXPECT_THAT(verdict(a + R"({"report":)" + Json::parse(odd).dump(1, '\t') + "}" + b), ElementsAre("odd"));
  EXPECT_THAT(verdict(Json{Json::parse(a), Json::parse(odd), Json::parse(b)}.dump(2)), ElementsAre("odd"));
}

TEST_F(Compare, ASortedReportThatIsCutOffAtAnyLineGetsOneComplaint) {
  fake("nccl", "2.26.2", "tree");
  for (const Strings& command : {Strings{"list", "tree"}, Strings{"doctor", "tree"}}) {
    const Strings lines = split(report(command).dump(2), "\n");
    for (auto cut = lines.begin() + 2; cut < lines.end(); ++cut) {
      for (const std::string& rest : {std::string(), b}) {
        EXPECT_THAT(verdict(a + "\n" + join({lines.begin(), cut}, "\n") + "\n" + rest),
                    ElementsAre(AllOf(HasSubstr("line 2: "), HasSubstr("cut off"))))
            << *cut;
      }
    }
  }
}

TEST_F(Compare, AReportInAnotherEncodingIsNamedWhereverItStands) {
  write("odd", Json::parse(replace_all(odd, "libnccl", "é")).dump(2) + "\n");
  const std::map<std::string, std::string> causes{{"gzip", "compressed with gzip"},
                                                  {"iconv -f UTF-8 -t UTF-16", "UTF-16"},
                                                  {"iconv -f UTF-8 -t UTF-16BE", "UTF-16"},
                                                  {"iconv -f UTF-8 -t UTF-32LE", "UTF-32"},
                                                  {"iconv -f UTF-8 -t LATIN1", "not in UTF-8"},
                                                  {R"(sed 's/":/"\x1b[0m:/')", "colour codes"},
                                                  {R"(sed 's/"/\\"/g; s/.*/{"log":"&"}/')", "inside a JSON string"}};
  for (const auto& [filter, cause] : causes) {
    const std::string saved = shell(filter + " <odd").out;
    EXPECT_THAT(refusal(saved), HasSubstr(cause));
    EXPECT_THAT(verdict(a + "\n" + saved + b), ElementsAre(HasSubstr(cause)));
    EXPECT_THAT(gpudeps({"compare", "-"}, a + saved + b).out, AllOf(HasSubstr("2 nodes"), Not(HasSubstr("labels"))));
  }
}

TEST_F(Compare, ALaterReleasesKeysAreReadButAnotherSchemaOrCommandIsNamed) {
  Json later = Json::parse(odd);
  later["more"] = {{"nested", {1, 2}}};
  later["installs"][0]["library"] = "nvshmem";
  EXPECT_THAT(verdict(a + b + later.dump()), ElementsAre("odd"));
  later["schema"] = 2;
  EXPECT_THAT(verdict(a + later.dump()), ElementsAre(HasSubstr("its schema is 2")));
  EXPECT_THAT(refusal(R"({"schema":1,"findings":[]})"), HasSubstr("names no host"));
}

TEST_F(Compare, InputWithoutReportsOrPastALimitIsRefused) {
  EXPECT_THAT(refusal("srun: error: no nodes\n"), HasSubstr("holds no report"));
  EXPECT_THAT(refusal("{\"schema\":1,\"a\":" + std::string(100, '[')),
              HasSubstr("line 1: the report is past the limit of 64 levels"));
  EXPECT_THAT(refusal(R"({"schema":1,"a":")" + std::string(limits::report_bytes, 'x')), HasSubstr("past the limit"));
  EXPECT_THAT(gpudeps({"compare", write("a", a), write("empty", "")}).out,
              HasSubstr("empty, line 1: it holds no report"));
  EXPECT_EQ(gpudeps({"compare", "absent"}).status, 2);
}

TEST_F(Compare, EightRanksUnderOpenMpi) {
  if (shell("mpirun --version | grep 'Open MPI'").status != 0) GTEST_SKIP() << "no Open MPI";
  // So many installs make each report longer than the pieces in which Open MPI passes output on.
  for (const std::string tree : {"usual", "odd"}) {
    const std::string folder = fake("nccl", tree == "odd" ? "2.22.3" : "2.26.2", tree + "/0", {"NAMES=wheel"});
    for (int copy = 1; copy < 60; ++copy)
      write(tree + "/" + std::to_string(copy) + "/libnccl.so.2", bytes_of(folder + "/libnccl.so.2"));
  }
  link("bin/gpudeps", GPUDEPS_PROGRAM);
  const auto launch = [&](const std::string& filter) {
    script("rank", "tree=usual; [ $OMPI_COMM_WORLD_RANK = 5 ] && tree=odd\ngpudeps list --json $tree" + filter);
    const Outcome job = shell(
        "mpirun --allow-run-as-root --oversubscribe --mca plm_rsh_agent false --mca oob_tcp_if_include lo "
        "--host localhost:8 -n 8 --tag-output ./rank");
    EXPECT_EQ(job.status, 0) << job.err;
    return job.out;
  };
  EXPECT_THAT(gpudeps({"compare", "-"}, launch("")).out,
              AllOf(StartsWith("note[ranks-differ]"), HasSubstr("Compared 1 node.")));
  EXPECT_THAT(verdict(launch(R"( | sed "s/\"host\":\"[^\"]*\"/\"host\":\"n$((OMPI_COMM_WORLD_RANK / 2))\"/")")),
              ElementsAre("n2", HasSubstr("ranks on n2")));
}

}  // namespace
}  // namespace gpudeps::testing
