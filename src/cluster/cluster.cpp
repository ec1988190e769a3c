#include "cluster/cluster.h"

#include "cluster/launcher_output.h"

namespace gpudeps {

void Cluster::read(std::istream& input, const std::string& source) {
  bool has_any = false;
  std::map<uint64_t, Damage> by_line;
  const auto add_report = [&](NodeReport report) {
    has_any = true;
    Node& node = nodes[report.host];
    if (!report.setup.empty()) node.setups.insert(&*setups.insert(std::move(report.setup)).first);
    for (ReportedFinding& finding : report.findings) node.findings.insert(&*findings.insert(std::move(finding)).first);
  };
  // What is left of a bad report looks like another, so a line gets one complaint.
  read_reports(input, {add_report, [&](uint64_t line, const Damage& damage) { by_line.emplace(line, damage); }});
  // An empty file is often all that a failed rank leaves.
  if (!has_any && by_line.empty()) {
    by_line[1] = {"it holds no report of `gpudeps list --json` or `gpudeps doctor --json`",
                  "run gpudeps again where this file came from, and look at its errors"};
  }
  std::set<std::string> told;
  for (const auto& [line, damage] : by_line) {
    if (!damage.is_of_the_file || told.insert(damage.problem).second)
      bad_lines.push_back({source, line, damage.problem, damage.advice});
  }
}

}  // namespace gpudeps
