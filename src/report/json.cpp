#include "report/json.h"

#include <nlohmann/json.hpp>

#include "rules/plugins.h"

namespace gpudeps {
namespace {

using Json = nlohmann::ordered_json;

Json or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }
Json or_null(const std::optional<Version>& version) { return or_null(text_or(version, "")); }
Json or_null(const std::optional<Via>& via) { return via ? Json(to_string(*via)) : Json(); }

std::string report(const Json& fields) {
  Json whole{{"schema", 1}};
  whole.update(fields);
  // `compare` would take the `[3] ` in a path for the label that Hydra puts in mid-line.
  return replace_all(whole.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace), "] ", "]\\u0020");
}

void add_release(Json& object, const Library* library, const Release& release) {
  const bool is_cuda = library != nullptr && is_for_cuda(*library);
  object["library"] = library != nullptr ? Json(library->name) : Json();
  object["version"] = or_null(release.version);
  object["version_source"] = release.version ? Json(to_string(release.source)) : Json();
  object["cuda_version"] = is_cuda ? or_null(release.platform_version) : Json();
  object["rocm_version"] = is_cuda ? Json() : or_null(release.platform_version);
}

Json findings_json(const std::vector<Finding>& findings) {
  Json all = Json::array();
  for (const Finding& finding : findings) {
    Json details = Json::array();
    for (const Detail& detail : finding.details) {
      details.push_back({{"label", detail.label},
                         {"path", or_null(detail.path)},
                         {"version", or_null(detail.version)},
                         {"remark", or_null(detail.remark)}});
    }
    all.push_back({{"code", finding.code},
                   {"severity", to_string(finding.severity)},
                   {"problem", finding.problem},
                   {"message", finding.message},
                   {"fix", or_null(finding.fix)},
                   {"paths", finding.paths()},
                   {"details", details}});
    if (!finding.dockerfile.empty()) all.back()["dockerfile"] = finding.dockerfile;
    if (!finding.hosts.empty() || finding.code == "node-missing") all.back()["hosts"] = finding.hosts;
  }
  return all;
}

Json verdicts_json(const std::vector<Verdict>& verdicts) {
  const auto known = [](const std::optional<bool>& answer) { return answer ? Json(*answer) : Json(); };
  Json all = Json::array();
  for (const Verdict& verdict : verdicts) {
    all.push_back({{"name", verdict.name},
                   {"version", or_null(verdict.version)},
                   {"built_for", verdict.built_for ? Json(to_string(*verdict.built_for)) : Json()},
                   {"starts", known(verdict.starts)},
                   {"uses_gpu", known(verdict.uses_gpu)},
                   {"because", verdict.because != nullptr ? Json(verdict.because->code) : Json()}});
  }
  return all;
}

Json loads_json(const WhyAnswer& answer, const std::vector<Load>& all) {
  Json loads = Json::array();
  for (const Load& load : all) {
    Json hidden = Json::array();
    for (const Candidate& copy : load.hidden) {
      hidden.push_back({{"path", copy.path},
                        {"version", or_null(answer.hidden_versions.at(copy.path))},
                        {"via", to_string(copy.via)}});
    }
    loads.push_back({{"name", load.name},
                     {"library", load.library->name},
                     {"path", or_null(load.path)},
                     {"version", or_null(load.version)},
                     {"version_source", load.version ? Json(to_string(load.version_source)) : Json()},
                     {"via", or_null(load.via)},
                     {"needed_by", or_null(load.needed_by)},
                     {"hides", hidden}});
  }
  return loads;
}

Json tree_json(const LoadTree& node) {
  Json children = Json::array();
  for (const LoadTree& child : node.children) children.push_back(tree_json(child));
  return {{"name", node.name},
          {"library", node.library != nullptr ? Json(node.library->name) : Json()},
          {"path", or_null(node.path)},
          {"version", or_null(node.version)},
          {"via", or_null(node.via)},
          {"opened", node.opened},
          {"fault", or_null(node.fault)},
          {"children", children}};
}

Json plugins_json(const std::vector<Plugin>& plugins) {
  Json all = Json::array();
  for (const Plugin& plugin : plugins) {
    const std::string problem = problem_of(plugin);
    all.push_back({{"kind", plugin.kind->name},
                   {"name", plugin.name},
                   {"path", or_null(plugin.path)},
                   {"api", plugin.api ? Json(*plugin.api) : Json()},
                   {"problem", or_null(problem)},
                   {"severity", problem.empty() ? Json() : Json(to_string(severity_of(plugin.stakes, true)))}});
  }
  return all;
}

Json copy_json(const ListAnswer::Entry& entry) {
  Json copy;
  add_release(copy, entry.install.library, entry.release);
  copy["origin"] = entry.origin;
  copy["library_file"] = entry.install.file;
  copy["loads"] = entry.loads;
  copy["mixed_with"] = or_null(entry.mixed_with);
  copy["problems"] = entry.problems;
  return copy;
}

}  // namespace

std::string to_json(const ListAnswer& answer) {
  Json installs = Json::array();
  for (const ListAnswer::Entry& entry : answer.installs) {
    const auto& headers = entry.install.headers;
    Json& install = installs.emplace_back(copy_json(entry));
    install["header_version"] = headers ? or_null(headers->version) : Json();
    install["include_dir"] = headers ? Json(include_folder(*entry.install.library, *headers)) : Json();
    install["chosen"] = entry.chosen;
  }
  Json runtime_copies = Json::array();
  for (const ListAnswer::Entry& entry : answer.runtime_copies) runtime_copies.push_back(copy_json(entry));
  Json covers = Json::array();
  for (const Library& library : libraries) covers.push_back(library.name);
  covers.push_back("plugins");
  return report({{"host", answer.host},
                 {"driver", or_null(answer.driver)},
                 {"problems", answer.problems},
                 {"covers", covers},
                 {"installs", installs},
                 {"cuda_libraries", runtime_copies},
                 {"plugins", plugins_json(answer.plugins)}});
}

std::string to_json(const InspectAnswer& answer) {
  Json fields{{"file", answer.path}, {"cpu", answer.cpu ? Json(answer.cpu->name()) : Json()}};
  add_release(fields, answer.identity.library, answer.release);
  std::set<std::string> gfx = answer.code.gfx;
  gfx.insert(answer.code.kpack_gfx.begin(), answer.code.kpack_gfx.end());
  fields["part"] =
      answer.identity.part.empty() ? Json() : Json(part_name(*answer.identity.library, answer.identity.part));
  fields["evidence"] = answer.identity.evidence;
  fields["sass"] = answer.code.sass_names();
  fields["ptx"] = answer.code.ptx_names();
  fields["gfx"] = gfx;
  fields["problem"] = or_null(answer.problem);
  return report(fields);
}

std::string to_json(const WhyAnswer& answer) {
  Json releases = Json::array();
  for (const WhyAnswer::Releases& facts : answer.releases) {
    releases.push_back({{"library", facts.built.library->name},
                        {"built_with", facts.built.version.text()},
                        {"installed", facts.installed},
                        {"will_load", facts.will_load}});
  }
  // The schema gives this key to these three alone.
  std::vector<Load> loads = answer.launch.stack;
  std::erase_if(loads,
                [](const Load& load) { return !contains(Strings{"nccl", "rccl", "cudnn"}, load.library->name); });
  Json fields{{"verdicts", verdicts_json(answer.diagnosis.verdicts)},
              {"loads", loads_json(answer, loads)},
              {"stack", loads_json(answer, answer.launch.stack)},
              {"releases", releases},
              {"plugins", plugins_json(answer.launch.plugins)}};
  if (answer.tree) fields["tree"] = tree_json(*answer.tree);
  fields["findings"] = findings_json(answer.diagnosis.findings);
  return report(fields);
}

std::string to_json(const std::vector<Finding>& findings) { return report({{"findings", findings_json(findings)}}); }

std::string to_json(const Diagnosis& diagnosis, const std::string& host) {
  return report({{"host", host},
                 {"verdicts", verdicts_json(diagnosis.verdicts)},
                 {"findings", findings_json(diagnosis.findings)}});
}

std::string flags_json(const Strings& cflags, const Strings& libs) {
  return report({{"cflags", cflags}, {"libs", libs}});
}

std::string text_json(const std::string& key, const std::string& text) { return report({{key, text}}); }

}  // namespace gpudeps
