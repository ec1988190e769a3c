#include "cluster/report.h"

#include <nlohmann/json.hpp>
#include <ranges>

#include "catalog/catalog.h"
#include "fs/paths.h"
#include "util/limits.h"

namespace gpudeps {
namespace {

using Json = nlohmann::json;

std::string text_at(const Json& object, const char* key) {
  const auto value = object.find(key);
  if (value == object.end() || value->is_null()) return {};
  return value->is_string() ? value->get<std::string>() : value->dump();
}

const Json& array_at(const Json& object, const char* key) {
  static const Json none = Json::array();
  const auto value = object.find(key);
  return value != object.end() && value->is_array() ? *value : none;
}

/// A later release may report libraries that this one has no title for.
std::string subject_of(const std::string& library) {
  const Library* known = find_library(library);
  return known != nullptr ? std::string(known->title) : lower(library);
}

std::string with_remarks(const std::string& text, const Strings& remarks) {
  return remarks.empty() ? text : text + " (" + join(remarks, ", ") + ")";
}

/// The names in `covers`, or what the first release looked for, which did not write that key.
Strings covered_by(const Json& report) {
  if (!report.contains("covers")) return {"nccl", "rccl", "cudnn"};
  Strings names;
  for (const Json& name : array_at(report, "covers")) {
    if (name.is_string()) names.push_back(name.get<std::string>());
  }
  return names;
}

/// Where a node has several releases of one major, it also matters which of them the loader takes.
void add_copies(const Json& copies, Setup& setup) {
  using Release = std::pair<std::string, Strings>;
  std::map<std::pair<std::string, std::string>, std::map<Release, bool>> by_major;
  for (const Json& copy : copies) {
    const std::string version = text_at(copy, "version");
    Strings remarks;
    for (const auto& [key, lead] : {std::pair{"cuda_version", "CUDA "}, std::pair{"rocm_version", "ROCm "},
                                    std::pair{"mixed_with", "with a part of "}}) {
      if (const std::string value = text_at(copy, key); !value.empty()) remarks.push_back(lead + value);
    }
    const Release release{version.empty() ? "of an unknown release" : version, remarks};
    by_major[{subject_of(text_at(copy, "library")), split(version, ".")[0]}][release] |=
        text_at(copy, "loads") == "true";
  }
  for (const auto& [major, releases] : by_major) {
    const auto covered = setup.find(major.first);
    if (covered == setup.end()) continue;
    const bool one_loads = contains(std::views::values(releases), true);
    for (const auto& [release, loads] : releases) {
      Strings remarks = release.second;
      if (one_loads && !loads) remarks.emplace_back("not loaded by default");
      covered->second.insert(with_remarks(release.first, remarks));
    }
  }
}

void add_plugins(const Json& plugins, NodeReport& node) {
  for (const char* kind : {"net", "tuner", "profiler"}) node.setup[std::string(kind) + " plugin"];
  for (const Json& plugin : plugins) {
    const std::string path = text_at(plugin, "path");
    const std::string api = text_at(plugin, "api");
    const auto covered = node.setup.find(text_at(plugin, "kind") + " plugin");
    if (covered != node.setup.end() && !path.empty()) {
      covered->second.insert(with_remarks(split(path, "/").back(), {api.empty() ? "unusable" : "API " + api}));
    }
    // Nodes that are all alike may all lack their plugin.
    if (const std::string problem = text_at(plugin, "problem"); !problem.empty()) {
      node.findings.push_back(
          {"plugin-unusable", text_at(plugin, "severity"), problem,
           "# run gpudeps doctor on one of these nodes, in the job's environment, to get the cure"});
    }
  }
}

void add_listing(const Json& report, NodeReport& node) {
  const Strings covered = covered_by(report);
  for (const std::string& name : covered) {
    if (name != "plugins" && name != "driver") node.setup[subject_of(name)];
  }
  add_copies(array_at(report, "installs"), node.setup);
  add_copies(array_at(report, "cuda_libraries"), node.setup);
  if (contains(covered, "plugins")) add_plugins(array_at(report, "plugins"), node);
  // The driver has a key of its own, which every release fills in the same way.
  const std::string driver = text_at(report, "driver");
  node.setup["driver"] = driver.empty() ? std::set<std::string>() : std::set{driver};
}

/// `"torch 2.9.1+cpu for cpu will not use the GPU"`, with the quotes. The cause of a fault is among the findings.
std::string verdict_in(const Json& verdict) {
  const std::string starts = text_at(verdict, "starts");
  const std::string uses_gpu = text_at(verdict, "uses_gpu");
  const std::string build = text_at(verdict, "built_for");
  Strings parts{name_of(text_at(verdict, "name")), text_at(verdict, "version"), build.empty() ? "" : "for " + build};
  if (starts != "true") parts.emplace_back(starts.empty() ? "may not start, and" : "will not start");
  if (starts != "false" && uses_gpu.empty()) parts.emplace_back("may use the GPU");
  if (starts != "false" && !uses_gpu.empty())
    parts.emplace_back(uses_gpu == "true" ? "will use the GPU" : "will not use the GPU");
  std::erase(parts, "");
  return '"' + join(parts, " ") + '"';
}

ReportedFinding finding_in(const Json& object) {
  ReportedFinding finding{text_at(object, "code"), text_at(object, "severity"), text_at(object, "message"),
                          text_at(object, "fix")};
  for (const Json& detail : array_at(object, "details")) {
    finding.details.push_back(
        {text_at(detail, "label"), text_at(detail, "path"), text_at(detail, "version"), text_at(detail, "remark")});
  }
  return finding;
}

/// Empty if the report can be compared.
std::string reason_against(const Json& report) {
  if (report["schema"] != 1) return "its schema is " + text_at(report, "schema") + ", and this release reads schema 1";
  if (text_at(report, "host").empty()) {
    return report.contains("installs")
               ? "the report names no host"
               : "the report names no host: only `list` writes one, and `doctor` from gpudeps 0.2 on";
  }
  if (array_at(report, "covers").size() > limits::covered_libraries)
    return "its libraries are past the limit of " + std::to_string(limits::covered_libraries);
  for (const auto& [list, key] :
       {std::pair{"installs", "library"}, std::pair{"findings", "code"}, std::pair{"verdicts", "name"}}) {
    if (report.contains(list) && !report[list].is_array()) return std::string("its ") + list + " are no list";
    for (const Json& entry : array_at(report, list)) {
      if (text_at(entry, key).empty()) return std::string("one of its ") + list + " names no " + key;
    }
  }
  return "";
}

}  // namespace

ParsedReport parse_report(std::string_view text) {
  Json report;
  try {
    report = Json::parse(text);
  } catch (const Json::exception& error) {
    if (!has(error.what(), "UTF-8")) return InvalidJson{{"the report is garbled"}};
    return InvalidJson{{"the report is not in UTF-8", "convert it to UTF-8 with iconv, and compare again"}};
  }
  if (!report.contains("schema") || (!report.contains("installs") && !report.contains("findings"))) return NoReport{};
  if (std::string reason = reason_against(report); !reason.empty()) return Damage{std::move(reason)};

  NodeReport node{text_at(report, "host")};
  if (report.contains("installs")) add_listing(report, node);
  // Releases up to 0.2 give no verdicts, and so do not cover them.
  if (report.contains("verdicts")) node.setup["verdict"];
  for (const Json& verdict : array_at(report, "verdicts")) node.setup["verdict"].insert(verdict_in(verdict));
  for (const Json& finding : array_at(report, "findings")) node.findings.push_back(finding_in(finding));
  return node;
}

}  // namespace gpudeps
