#include "rules/rule.h"

namespace gpudeps::nothing_to_examine {
namespace {

constexpr std::string_view manual =
    R"(A folder, a build tree or a package holds nothing to judge, a part of it was left out, or a script cannot be
followed. The last line then does not say "No faults".)";

void check(Facts& facts, Findings& findings) {
  for (const std::string& sentence : facts.survey.left_out) findings.add({.cause = sentence, .message = sentence});
  for (const Launch& launch : facts.launches) {
    if (!launch.obstacle.empty()) {
      findings.add({.launch = &launch,
                    .cause = launch.subject,
                    .message = launch.subject + ": " + launch.obstacle,
                    .brief = launch.obstacle});
    }
    const auto is_own = [](const LoadedFile& file) { return file.borrowed_from.empty(); };
    if (launch.kind != Launch::Kind::package || !launch.is_named || launch.package.known != nullptr) continue;
    if (std::ranges::any_of(launch.files, is_own) || !launch.faults.empty() || has(launch.subject, "/")) continue;
    findings.add(
        {&launch,
         {},
         launch.subject,
         launch.subject + " has no shared object of its own; gpudeps doctor examines the packages that it imports"});
  }
}

}  // namespace

extern const Rule rule{
    "nothing-to-examine", {Reach::unknown, Loss::start}, "it has no shared object of its own", manual, check};

}  // namespace gpudeps::nothing_to_examine
