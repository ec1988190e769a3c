#include "rules/registry.h"

#include "rules/grouping.h"
#include "rules/nodes.h"

namespace gpudeps {

#define RULE(name)        \
  namespace name {        \
  extern const Rule rule; \
  }
#include "rules/codes.def"
#undef RULE

namespace {

/// A severity that this release does not know must not pass unseen.
Severity severity_named(const std::string& name) {
  for (const Severity severity : {Severity::warning, Severity::note}) {
    if (name == to_string(severity)) return severity;
  }
  return Severity::error;
}

Finding relayed(const Comparison& comparison, const ReportedFinding& reported, const Strings& hosts) {
  Finding finding{.message = reported.message,
                  .details = {{"nodes", "", "", comparison.list_of(hosts)}},
                  .hosts = hosts,
                  .code = reported.code,
                  .severity = severity_named(reported.severity),
                  .fix = reported.fix};
  for (const auto& [label, path, version, remark] : reported.details)
    finding.details.push_back({label, path, version, remark});
  return finding;
}

}  // namespace

const std::vector<const Rule*>& all_rules() {
  static const std::vector<const Rule*> rules{
#define RULE(name) &name::rule,
#include "rules/codes.def"  // NOLINT(readability-duplicate-include): each time it means something else
#undef RULE
  };
  return rules;
}

std::vector<Finding> apply_rules(Facts& facts) {
  std::vector<Finding> all;
  for (const Rule* rule : all_rules()) {
    Findings findings(*rule);
    if (rule->check != nullptr) rule->check(facts, findings);
    append(all, findings.all);
  }
  for (Finding& finding : all) {
    // The machine is asked only if the answer matters.
    finding.severity = severity_of(finding.stakes, finding.stakes.loss == Loss::gpu && facts.target.has_gpu());
  }
  group_by_culprit(all);
  return all;
}

std::vector<Finding> apply_rules(const Cluster& cluster, const Comparison& comparison) {
  std::vector<Finding> all;
  std::set<Strings> sick_groups;
  for (const auto& [reported, hosts] : comparison.reported) {
    Finding& finding = all.emplace_back(relayed(comparison, reported, hosts));
    if (finding.severity == Severity::error && sick_groups.insert(hosts).second)
      finding.culprit.keys = {hosts_key(hosts)};
  }
  for (const Rule* rule : all_rules()) {
    Findings findings(*rule);
    if (rule->check_nodes != nullptr) rule->check_nodes(cluster, comparison, findings);
    for (Finding& finding : findings.all) finding.severity = severity_of(finding.stakes, true);
    append(all, findings.all);
  }
  group_by_culprit(all);
  return all;
}

std::string findings_manual() {
  std::vector<const Rule*> rules = all_rules();
  std::ranges::sort(rules, {}, &Rule::code);
  std::string text =
      "# Findings\n\n"
      "<!-- Made from src/rules/codes. To make it again: GPUDEPS_UPDATE_DOCS=1 scripts/test -R Docs -->\n\n"
      "Each code is listed with its usual severity. It is less where the code may not run or less is lost, as\n"
      "[The command](command.md#problems-and-severities) explains.\n";
  for (const Rule* rule : rules) {
    text +=
        fmt::format("\n## {}\n\n**{}.** {}\n", rule->code, to_string(severity_of(rule->stakes, true)), rule->manual);
  }
  return text;
}

}  // namespace gpudeps
