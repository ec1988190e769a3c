#include "rules/finding.h"

#include <array>

namespace gpudeps {

std::string_view to_string(Severity severity) {
  constexpr std::array names{"error", "warning", "note"};
  return names.at(static_cast<size_t>(severity));
}

Severity severity_for(Need need, Severity usual) { return need == Need::doubtful ? Severity::note : usual; }

Severity severity_of_absence(Need need, bool has_gpu) {
  if (need == Need::required) return Severity::error;
  return need == Need::for_gpu && has_gpu ? Severity::warning : Severity::note;
}

Strings Finding::paths() const {
  Strings all;
  std::set<std::string_view> seen;
  for (const Detail& detail : details) {
    if (!detail.path.empty() && seen.insert(detail.path).second) all.push_back(detail.path);
  }
  return all;
}

void Findings::add(Finding finding) {
  const auto [slot, is_new] = index_.try_emplace({finding.code, finding.cause}, findings_.size());
  const size_t place = slot->second;
  if (is_new) findings_.emplace_back();
  Finding& known = findings_[place];
  if (is_new || finding.severity < known.severity) {
    for (const Detail& detail : known.details) details_.erase({place, detail.label, detail.path});
    std::swap(known, finding);
    for (const Detail& detail : known.details) details_.emplace(place, detail.label, detail.path);
  }
  for (const Remedy& remedy : finding.remedies) {
    if (std::ranges::count(known.remedies, remedy.index(), &Remedy::index) == 0) known.remedies.push_back(remedy);
  }
  for (const Detail& detail : finding.details) {
    if (details_.emplace(place, detail.label, detail.path).second) known.details.push_back(detail);
  }
}

std::vector<Finding> Findings::sorted() const {
  std::vector<Finding> all = findings_;
  std::ranges::stable_sort(all, {}, &Finding::severity);
  return all;
}

}  // namespace gpudeps
