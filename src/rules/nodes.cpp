#include "rules/nodes.h"

#include <fmt/format.h>

#include "cluster/host_list.h"
#include "rules/checks.h"
#include "util/quoting.h"

namespace gpudeps {
namespace {

std::string leave_out(const Comparison& comparison, const Strings& hosts) {
  return fmt::format("leave {} out of the job with --exclude={}", hosts.size() == 1 ? "it" : "them",
                     shell_word(comparison.list_of(hosts)));
}

std::string describe(const std::string& subject, const std::set<std::string>& releases) {
  return releases.empty() ? "no " + subject : fmt::format("{} {}", subject, fmt::join(releases, " and "));
}

std::set<std::string> without(std::set<std::string> all, const std::set<std::string>& unwanted) {
  std::erase_if(all, [&](const std::string& release) { return unwanted.contains(release); });
  return all;
}

/// It leaves out the releases that both sides have.
std::string describe_difference(const std::string& subject, const std::set<std::string>& releases,
                                const std::set<std::string>& usual) {
  const auto extra = without(releases, usual);
  const auto lacking = without(usual, releases);
  if (extra.empty() && !releases.empty()) return "no " + describe(subject, lacking);
  if (lacking.empty() && !usual.empty()) return "also " + describe(subject, extra);
  return describe(subject, extra) + " in place of " + describe(subject, lacking);
}

std::string describe(const Setup& differences, const Setup& usual) {
  Strings parts;
  for (const auto& [subject, releases] : differences) {
    parts.push_back(describe_difference(subject, releases, usual.at(subject)));
  }
  return join(parts, "; ");
}

std::optional<Finding> mismatch(const Comparison& comparison) {
  Finding finding{"node-mismatch", Severity::error};
  Strings usual_hosts;
  std::string summary;
  for (const Comparison::Group& group : comparison.groups) {
    append(group.differences.empty() ? usual_hosts : finding.hosts, group.hosts);
    if (group.differences.empty()) continue;
    const std::string difference = describe(group.differences, comparison.usual);
    finding.details.push_back({"differs", "", "", comparison.list_of(group.hosts) + ": " + difference});
    summary = comparison.brief_list_of(group.hosts) + ": " + difference;
  }
  if (finding.hosts.empty()) return std::nullopt;
  sort_hosts(finding.hosts);
  const bool is_one = finding.hosts.size() == 1;
  const std::string model = comparison.usual_host.empty() ? "the majority" : comparison.name_of(comparison.usual_host);
  if (finding.details.size() > 1) summary = comparison.brief_list_of(finding.hosts);
  finding.message = fmt::format(
      "{} of {} nodes {} from the {}: {}", finding.hosts.size(), comparison.node_count, is_one ? "differs" : "differ",
      comparison.is_tie ? "group of " + model + ", and no group is the largest" : "rest", summary);
  finding.details.push_back({"as usual", "", "", comparison.list_of(usual_hosts)});
  finding.remedies = {
      Advice{fmt::format("give {} the installs and variables that {} has (gpudeps why PROGRAM on each shows where a "
                         "copy comes from), or {}",
                         is_one ? "it" : "them", model, leave_out(comparison, finding.hosts))}};
  return finding;
}

Finding missing(const Comparison& comparison) {
  Finding finding{"node-missing", Severity::error};
  finding.hosts = comparison.missing;
  finding.message = fmt::format("{} expected {} no report", comparison.missing_count,
                                comparison.missing_count == 1 ? "node sent" : "nodes sent");
  if (finding.hosts.empty()) {
    finding.remedies = {Advice{"give --expect a host list in place of the count, to learn which"}};
    return finding;
  }
  finding.message += ": " + comparison.brief_list_of(finding.hosts);
  finding.details = {{"nodes", "", "", comparison.list_of(finding.hosts)}};
  if (!comparison.unexpected.empty()) {
    finding.details.push_back({"unexpected", "", "", comparison.list_of(comparison.unexpected)});
  }
  finding.remedies = {
      Advice{"look for the cause in the launcher's messages, or " + leave_out(comparison, finding.hosts)}};
  return finding;
}

/// A severity that this release does not know must not pass unseen.
Severity severity_named(const std::string& name) {
  for (const Severity severity : {Severity::warning, Severity::note}) {
    if (name == to_string(severity)) return severity;
  }
  return Severity::error;
}

Finding relayed(const Comparison& comparison, const ReportedFinding& reported, const Strings& hosts) {
  Finding finding{reported.code, severity_named(reported.severity), "", reported.message};
  finding.hosts = hosts;
  finding.details.push_back({"nodes", "", "", comparison.list_of(hosts)});
  for (const auto& [label, path, version, remark] : reported.details)
    finding.details.push_back({label, path, version, remark});
  finding.fix = reported.fix;
  return finding;
}

Finding divided_ranks(const Comparison& comparison) {
  Finding finding{"ranks-differ", Severity::note, "",
                  "the ranks on " + comparison.brief_list_of(comparison.divided) +
                      " see different installs. Reports with one host name count as one node, which has them all"};
  for (const auto& [subject, releases] : comparison.seen_by_some_ranks) {
    finding.details.push_back({"some see", "", "", subject + " " + some_of({releases.begin(), releases.end()})});
  }
  return finding;
}

Finding unusable_input(const Cluster::BadLine& bad) {
  return {"damaged-file",
          Severity::error,
          "",
          fmt::format("{}, line {}: {}", bad.source, bad.line, bad.problem),
          {{"input", bad.source, "", ""}},
          {Advice{bad.advice}}};
}

}  // namespace

std::vector<Finding> check_nodes(const Cluster& cluster, const Comparison& comparison) {
  std::vector<Finding> findings;
  if (auto finding = mismatch(comparison)) findings.push_back(std::move(*finding));
  if (comparison.missing_count != 0) findings.push_back(missing(comparison));
  for (const auto& [finding, hosts] : comparison.reported) findings.push_back(relayed(comparison, finding, hosts));
  for (const Cluster::BadLine& bad : cluster.bad_lines) findings.push_back(unusable_input(bad));
  if (!comparison.divided.empty()) findings.push_back(divided_ranks(comparison));
  std::ranges::stable_sort(findings, {}, &Finding::severity);
  return findings;
}

}  // namespace gpudeps
