#include "rules/ignore.h"

#include <utility>

#include "rules/grouping.h"
#include "rules/registry.h"
#include "util/spelling.h"

namespace gpudeps {

IgnoreRules::IgnoreRules(const Strings& arguments) {
  for (const std::string& argument : arguments) {
    const size_t colon = argument.find(':');
    const std::string code = lower(trim(std::string_view(argument).substr(0, colon)));
    if (code.empty() || code.find_first_not_of("abcdefghijklmnopqrstuvwxyz-") != std::string::npos) {
      throw InputError("--ignore " + argument + ": it does not start with a finding's code, such as cuda-mismatch");
    }
    patterns_.push_back({code, colon == std::string::npos ? "" : argument.substr(colon + 1)});
  }
}

Strings IgnoreRules::doubts() const {
  Strings codes;
  for (const Rule* rule : all_rules()) codes.emplace_back(rule->code);
  Strings sentences;
  for (const Pattern& pattern : patterns_) {
    if (contains(codes, pattern.code)) continue;
    sentences.push_back(fmt::format("--ignore {}: this release has no such code; the nearest is {}", pattern.code,
                                    nearest_spelling(pattern.code, codes)));
  }
  return sentences;
}

void IgnoreRules::apply(std::vector<Finding>& findings) const {
  size_t last_problem = 0;
  size_t accepted_problem = 0;
  for (Finding& finding : findings) {
    const auto matches = [&](const Pattern& pattern) {
      const auto holds_text = [&](const Detail& detail) { return has(detail.path, pattern.text); };
      return pattern.code == finding.code &&
             (has(finding.message, pattern.text) || std::ranges::any_of(finding.details, holds_text));
    };
    const bool is_named = std::ranges::any_of(patterns_, matches);
    if (std::exchange(last_problem, finding.problem) != finding.problem && is_named) accepted_problem = finding.problem;
    if (!is_named && finding.problem != accepted_problem) continue;
    finding.is_accepted = finding.severity != Severity::note;
    finding.severity = Severity::note;
  }
  renumber(findings);
}

}  // namespace gpudeps
