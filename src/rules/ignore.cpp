#include "rules/ignore.h"

namespace gpudeps {

IgnoreRules::IgnoreRules(const Strings& arguments) {
  for (const std::string& argument : arguments) {
    const size_t colon = argument.find(':');
    const std::string code = lower(trim(std::string_view(argument).substr(0, colon)));
    if (code.empty() || code.find_first_not_of("abcdefghijklmnopqrstuvwxyz-") != std::string::npos) {
      throw InputError("--ignore " + argument + ": it does not start with a finding's code, such as cuda-mismatch");
    }
    rules_.push_back({code, colon == std::string::npos ? "" : argument.substr(colon + 1)});
  }
}

void IgnoreRules::apply(std::vector<Finding>& findings) const {
  for (Finding& finding : findings) {
    const auto matches = [&](const Rule& rule) {
      const auto holds_text = [&](const Detail& detail) { return has(detail.path, rule.text); };
      return rule.code == finding.code &&
             (has(finding.message, rule.text) || std::ranges::any_of(finding.details, holds_text));
    };
    if (std::ranges::any_of(rules_, matches)) finding.severity = Severity::note;
  }
  std::ranges::stable_sort(findings, {}, &Finding::severity);
}

}  // namespace gpudeps
