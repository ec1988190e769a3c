#include <fmt/ranges.h>

#include "cluster/host_list.h"
#include "rules/nodes.h"
#include "rules/rule.h"

namespace gpudeps::node_mismatch {
namespace {

constexpr std::string_view manual =
    R"(Some nodes differ from the largest group, in a release or in a verdict. `hosts` lists them.

It is no fault if only paths differ, or if one gpudeps looks for more than another.)";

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

void check_nodes(const Cluster& /*cluster*/, const Comparison& comparison, Findings& findings) {
  Finding finding;
  Strings usual_hosts;
  std::string summary;
  for (const Comparison::Group& group : comparison.groups) {
    append(group.differences.empty() ? usual_hosts : finding.hosts, group.hosts);
    if (group.differences.empty()) continue;
    const std::string difference = describe(group.differences, comparison.usual);
    finding.details.push_back({"differs", "", "", comparison.list_of(group.hosts) + ": " + difference});
    summary = comparison.brief_list_of(group.hosts) + ": " + difference;
  }
  if (finding.hosts.empty()) return;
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
  const auto is_in_verdicts_alone = [](const Comparison::Group& group) {
    return group.differences.size() == group.differences.count("verdict");
  };
  if (std::ranges::all_of(comparison.groups, is_in_verdicts_alone)) {
    sort_hosts(usual_hosts);
    finding.follows = {hosts_key(finding.hosts), hosts_key(usual_hosts)};
  }
  // The majority may be the nodes that fail, and then it is no model for the rest.
  if (std::ranges::none_of(comparison.groups, [](const auto& group) { return !group.is_odd(); })) {
    finding.remedies = {Advice{"most nodes have faults of their own, so cure those first, and compare again"}};
  }
  findings.add(std::move(finding));
}

}  // namespace

extern const Rule rule{"node-mismatch", {Reach::always, Loss::start}, "", manual, nullptr, check_nodes};

}  // namespace gpudeps::node_mismatch
