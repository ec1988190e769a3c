#include "cluster/cluster.h"

#include "cluster/launcher_output.h"
#include "fs/region.h"

namespace gpudeps {

void Cluster::read(std::istream& input, const std::string& source) {
  bool has_any = false;
  const auto add_report = [&](NodeReport report) {
    has_any = true;
    Node& node = nodes[report.host];
    if (!report.setup.empty()) node.setups.insert(&*setups.insert(std::move(report.setup)).first);
    for (ReportedFinding& finding : report.findings) node.findings.insert(&*findings.insert(std::move(finding)).first);
  };
  const auto add_problem = [&](uint64_t line, const std::string& problem) {
    has_any = true;
    bad_lines.push_back({source, line, problem});
  };
  try {
    read_reports(input, {add_report, add_problem});
  } catch (const FormatError& error) {
    throw InputError(source + ": " + error.what());
  }
  // An empty file is often all that a failed rank leaves.
  if (!has_any)
    bad_lines.push_back({source, 1, "it holds no report of `gpudeps list --json` or `gpudeps doctor --json`", true});
}

}  // namespace gpudeps
