#include "rules/nodes.h"
#include "rules/rule.h"

namespace gpudeps::node_missing {
namespace {

constexpr std::string_view manual =
    R"(A host of `compare --expect` sent no report. `hosts` lists them, unless only a count was expected.

A node may report under its name with or without a domain.)";

Finding missing(const Comparison& comparison) {
  Finding finding;
  finding.hosts = comparison.missing;
  finding.message = counted(comparison.missing_count, "expected node") + " sent no report";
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

void check_nodes(const Cluster& /*cluster*/, const Comparison& comparison, Findings& findings) {
  if (comparison.missing_count != 0) findings.add(missing(comparison));
}

}  // namespace

extern const Rule rule{"node-missing", {Reach::always, Loss::start}, "", manual, nullptr, check_nodes};

}  // namespace gpudeps::node_missing
