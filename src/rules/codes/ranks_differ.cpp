#include "rules/rule.h"

namespace gpudeps::ranks_differ {
namespace {

constexpr std::string_view manual =
    R"(Ranks on one host see different installs, and the note lists the releases that only some see.
`compare` takes the node as having them all.)";

void check_nodes(const Cluster& /*cluster*/, const Comparison& comparison, Findings& findings) {
  if (comparison.divided.empty()) return;
  Finding finding{.message =
                      "the ranks on " + comparison.brief_list_of(comparison.divided) +
                      " see different installs. Reports with one host name count as one node, which has them all"};
  for (const auto& [subject, releases] : comparison.seen_by_some_ranks) {
    finding.details.push_back({"some see", "", "", subject + " " + some_of({releases.begin(), releases.end()})});
  }
  findings.add(std::move(finding));
}

}  // namespace

extern const Rule rule{"ranks-differ", {Reach::always, Loss::nothing}, "", manual, nullptr, check_nodes};

}  // namespace gpudeps::ranks_differ
