#include "rules/rule.h"

namespace gpudeps::unreadable {
namespace {

constexpr std::string_view manual =
    R"(A file or folder that had to be examined cannot be read, as for want of permission, or lies past a
limit. The verdict on what it may belong to is then unknown.)";

void add(const Unreadable& part, const Launch* launch, Reach reach, Findings& findings) {
  Finding finding{.stakes = {reach},
                  .cause = real_path(part.path),
                  .message = fmt::format("{} cannot be read, so it was not examined: {}", part.path, part.reason),
                  .details = {{"unread", part.path}}};
  if (launch != nullptr) finding.affects[launch] = {std::max(reach, Reach::unknown)};
  // It may be closed for a good reason, so no chmod is advised.
  if (denied_at(part.path))
    finding.remedies = {Advice{"run gpudeps as a user who may read it, or ask its owner for access"}};
  findings.add(std::move(finding));
}

void check(Facts& facts, Findings& findings) {
  for (const Unreadable& part : facts.survey.unreadable) {
    add(part, nullptr, Reach::always, findings);
    for (const Launch& launch : facts.launches) {
      if (launch.build.platform && !launch.environment.empty() && is_below(part.path, launch.environment))
        add(part, &launch, Reach::always, findings);
    }
  }
  for (const Launch& launch : facts.launches) {
    for (const Unreadable& part : launch.unreadable) add(part, &launch, Reach::always, findings);
  }
  for (const std::string& path : take_oversized_texts())
    add({path, std::string(oversized_text)}, nullptr, Reach::always, findings);
  for (const Failure& failure : facts.failures) {
    if (failure.kind != FaultKind::unreadable || failure.stakes.loss == Loss::nothing) continue;
    add({failure.file, "permission denied"}, failure.launch, failure.stakes.reach, findings);
  }
}

}  // namespace

extern const Rule rule{"unreadable", {Reach::always, Loss::assurance}, "something could not be read", manual, check};

}  // namespace gpudeps::unreadable
