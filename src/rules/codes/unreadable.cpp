#include "rules/rule.h"
#include "util/quoting.h"

namespace gpudeps::unreadable {
namespace {

constexpr std::string_view manual =
    R"(A file or folder that had to be examined cannot be read, as for want of permission, or lies past a
limit. The verdict on what it may belong to is then unknown.)";

Finding finding_for_part(const Unreadable& part) {
  return {.cause = part.path,
          .message = fmt::format("{} cannot be read, so it was not examined: {}", part.path, part.reason),
          .details = {{"unread", part.path}},
          .remedies = {Advice{"run gpudeps as a user who may read it, or ask its owner for: chmod -R a+rX " +
                              shell_word(part.path)}}};
}

void add_for(const Launch& launch, const Unreadable& part, Findings& findings) {
  Finding finding = finding_for_part(part);
  finding.affects[&launch] = {Reach::unknown, Loss::start};
  findings.add(std::move(finding));
}

void check(Facts& facts, Findings& findings) {
  for (const Unreadable& part : facts.survey.unreadable) {
    findings.add(finding_for_part(part));
    for (const Launch& launch : facts.launches) {
      if (launch.build.platform && !launch.environment.empty() && is_below(part.path, launch.environment))
        add_for(launch, part, findings);
    }
  }
  for (const Launch& launch : facts.launches) {
    for (const Unreadable& part : launch.unreadable) add_for(launch, part, findings);
  }
  for (const std::string& path : take_oversized_texts()) {
    Finding finding = finding_for_part({path, std::string(oversized_text)});
    finding.remedies.clear();
    findings.add(std::move(finding));
  }
  for (const Failure& failure : facts.failures) {
    if (failure.kind != Fault::Kind::unreadable || failure.stakes.loss == Loss::nothing) continue;
    add_for(*failure.launch, {failure.file, "permission denied"}, findings);
  }
}

}  // namespace

extern const Rule rule{"unreadable", {Reach::always, Loss::assurance}, "something could not be read", manual, check};

}  // namespace gpudeps::unreadable
