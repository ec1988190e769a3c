#include "rules/grouping.h"

namespace gpudeps {
namespace {

/// Findings are large, so their places are sorted instead.
template <class Key>
void sort_by(std::vector<Finding>& findings, const Key& key) {
  std::vector<std::pair<size_t, size_t>> order;
  order.reserve(findings.size());
  for (const Finding& finding : findings) order.emplace_back(key(finding), order.size());
  std::ranges::sort(order);
  std::vector<Finding> sorted;
  sorted.reserve(order.size());
  for (const auto& [rank, place] : order) sorted.push_back(std::move(findings[place]));
  findings = std::move(sorted);
}

}  // namespace

void group_by_culprit(std::vector<Finding>& findings) {
  sort_by(findings,
          [](const Finding& one) { return 2 * static_cast<size_t>(one.severity) + (one.follows.empty() ? 0 : 1); });
  std::map<std::string, size_t> problem_of;
  size_t count = 0;
  for (Finding& finding : findings) {
    for (const Strings* keys : {&finding.culprit.keys, &finding.follows}) {
      for (const std::string& key : *keys) {
        if (finding.problem == 0 && problem_of.contains(key)) finding.problem = problem_of[key];
      }
    }
    if (finding.problem == 0) finding.problem = ++count;
    for (const std::string& key : finding.culprit.keys) problem_of.emplace(key, finding.problem);
  }
  renumber(findings);
}

void group_by_fix(std::vector<Finding>& findings) {
  std::map<std::string, size_t> problem_of;
  std::map<size_t, size_t> joined;
  for (Finding& finding : findings) {
    if (finding.severity != Severity::note && !finding.fix.empty() && !joined.contains(finding.problem)) {
      joined[finding.problem] = problem_of.try_emplace(finding.fix, finding.problem).first->second;
    }
    if (joined.contains(finding.problem)) finding.problem = joined[finding.problem];
  }
  renumber(findings);
}

void renumber(std::vector<Finding>& findings) {
  sort_by(findings, [](const Finding& one) { return static_cast<size_t>(one.severity); });
  std::map<size_t, size_t> numbers;
  for (Finding& finding : findings)
    finding.problem = numbers.try_emplace(finding.problem, numbers.size() + 1).first->second;
  sort_by(findings, [](const Finding& one) { return one.problem; });
}

std::vector<Problem> problems_in(const std::vector<Finding>& findings) {
  std::vector<Problem> problems;
  for (auto first = findings.begin(); first != findings.end();) {
    const auto end =
        std::find_if(first, findings.end(), [&](const Finding& one) { return one.problem != first->problem; });
    problems.emplace_back(first, end);
    first = end;
  }
  return problems;
}

}  // namespace gpudeps
