// What users store: the reports fit their schema, and those that a release wrote stay readable.
#include "command/sandbox.h"

namespace gpudeps::testing {
namespace {

constexpr const char* saved = SOURCE_FOLDER "/tests/command/saved/";

/// What each release wrote under this name. The first release's files lie in the folder itself.
Strings saved_files(const std::string& name) {
  return {join_path(saved, name), join_path(saved, "0.2.0/" + name), join_path(saved, "0.3.0/" + name)};
}

/// Each key of an object as a path, with `*` for any index.
void collect_keys(const Json& value, const std::string& path, std::set<std::string>& keys) {
  if (!path.ends_with("*")) keys.insert(path);
  if (!value.is_structured()) return;
  for (const auto& [key, item] : value.items()) collect_keys(item, path + "/" + (value.is_array() ? "*" : key), keys);
}

class Formats : public Sandbox {
 protected:
  /// A report of each kind in which every list has an entry.
  std::map<std::string, Json> current_reports() {
    const std::string site = venv();
    set("VIRTUAL_ENV", at("venv"));
    const std::string nccl = wheel(site, "nccl", "2.28.9", "13", {"EXPORTS=ncclCommShrink"}) + "/libnccl.so.2";
    shared(site + "/frame/ext.so", {"ncclCommShrink"}, nccl + runpath(parent_of(nccl)));
    distribution(site, "frame", "1.0", "Requires-Dist: nvidia-nccl-cu13==2.28.9\n");
    set("LD_LIBRARY_PATH", fake("nccl", "2.22.3", "cluster"));
    return {{"list", report({"list"})},
            {"inspect", report({"inspect", nccl})},
            {"flags", report({"flags", "nccl"})},
            {"why", report({"why", "frame"})},
            {"doctor", report({"doctor"})},
            {"compare", report({"compare", "-", join_path(saved, "list.json")}, report({"list"}).dump())}};
  }

  /// No key is allowed that the schema does not describe.
  Outcome validate(const std::string& kind, const Json& instance) {
    Json schema = Json::parse(bytes_of(SOURCE_FOLDER "/docs/schema/report.schema.json"));
    schema["anyOf"] = {{{"$ref", "#/$defs/" + (kind == "compare" ? "doctor" : kind)}}};
    schema["unevaluatedProperties"] = false;
    write("schema.json", replace_all(schema.dump(), R"("items":{"properties")",
                                     R"("items":{"additionalProperties":false,"properties")"));
    write("instance.json", instance.dump());
    return shell(python +
                 " -c 'import json, jsonschema; jsonschema.validate(json.load(open(\"instance.json\")), "
                 "json.load(open(\"schema.json\")))'");
  }

  std::string python;
};

TEST_F(Formats, ReportsFitTheSchemaAndSoDoTheSavedOnes) {
  for (const char* candidate : {"python3", "/usr/bin/python3"}) {
    if (shell(std::string(candidate) + " -c 'import jsonschema'").status == 0) python = candidate;
  }
  if (python.empty()) GTEST_SKIP() << "no Python with jsonschema";
  for (auto [kind, current] : current_reports()) {
    std::vector<Json> instances{current};
    for (const std::string& file : saved_files(kind + ".json")) instances.push_back(Json::parse(bytes_of(file)));
    for (const Json& instance : instances) {
      const Outcome outcome = validate(kind, instance);
      EXPECT_EQ(outcome.status, 0) << kind << outcome.err;
    }
    current["undescribed"] = 1;
    EXPECT_NE(validate(kind, current).status, 0) << kind;
  }
}

TEST_F(Formats, EveryKeyOfASavedReportIsStillWritten) {
  for (const auto& [kind, current] : current_reports()) {
    std::set<std::string> then;
    std::set<std::string> now;
    for (const std::string& file : saved_files(kind + ".json")) collect_keys(Json::parse(bytes_of(file)), "", then);
    collect_keys(current, "", now);
    EXPECT_THAT(now, ::testing::IsSupersetOf(then)) << kind;
  }
}

TEST_F(Formats, ASavedListReportIsCompared) {
  EXPECT_THAT(
      report({"compare", join_path(saved, "list.json"), "-"}, report({"list"}).dump())["findings"][0]["message"],
      AllOf(HasSubstr("no NCCL in place of NCCL 2.22.3 (CUDA 11.8) and 2.28.9 (CUDA 13.0)"),
            HasSubstr("driver 580.65.06")));
}

TEST_F(Formats, ASavedBuildRecordIsRead) {
  program("build/app", {"ncclGetVersion"}, fake("nccl", "2.22.3", "old") + "/libnccl.so.2" + runpath(at("old/lib")));
  for (const std::string& file : saved_files("build-record.json")) {
    write("build/gpudeps/nccl.json", bytes_of(file));
    const std::string version = Json::parse(bytes_of(file))["version"];
    EXPECT_THAT(only_alarm("older-than-built", {"build"})["message"], HasSubstr("built with NCCL " + version)) << file;
  }
}

}  // namespace
}  // namespace gpudeps::testing
