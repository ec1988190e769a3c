// Files of any kind that the loader finds, and fails on.
#include <fmt/format.h>

#include "rules/checks.h"
#include "util/quoting.h"

namespace gpudeps {
namespace {

/// Nothing for a fault that is not about the file itself.
std::optional<Finding> finding_for_refusal(const Launch& launch, const Fault& fault) {
  using enum Fault::Kind;
  const std::string& file = fault.file;
  Finding finding{"damaged-file", severity_for(fault.need), fault.real_file, file + " is unusable: " + fault.problem};
  finding.remedies = {Repair{file}};
  if (!fault.better_copy.empty()) finding.remedies.emplace_back(UseCopy{fault.better_copy, fault.load, &launch});
  switch (fault.kind) {
    case damaged:
      return finding;
    case no_library:
      finding.code = "wrong-library";
      finding.message = file + " is a program, an archive or an object file, not the shared library that its name says";
      return finding;
    case other_cpu:
      finding.code = "wrong-machine";
      finding.message += ", and the loader finds no other " + fault.load.name;
      finding.remedies.erase(finding.remedies.begin());
      finding.remedies.emplace_back(
          Advice{fmt::format("install the {} build of {}", launch.cpu.name(), name_of(file))});
      return finding;
    case cpu_level:
      finding.code = "wrong-machine";
      finding.remedies.front() = Advice{"use a build of " + name_of(file) + " for this processor"};
      return finding;
    case other_python:
      finding.code = "wrong-library";
      finding.cause = launch.environment + " " + launch.subject;
      finding.remedies = {Advice{"build or install its package again with this environment's Python"}, Repair{file}};
      return finding;
    case unreadable:
      return finding_for_unreadable({file, "permission denied"});
    case noexec_mount:
      finding.code = "unreachable";
      finding.cause = "noexec";
      finding.message = file + " lies on a file system that is mounted noexec, so the loader cannot map it";
      finding.remedies = {
          Advice{"move " + parent_of(file) + " to another file system, or mount this one without noexec"}};
      return finding;
    case nodlopen:
      finding.code = "wrong-library";
      finding.message = file + " was linked with -z nodlopen, so the loader refuses to open it with dlopen";
      finding.remedies = {Preload{{file}}};
      return finding;
    default:
      return std::nullopt;
  }
}

}  // namespace

Finding finding_for_unreadable(const Unreadable& unreadable) {
  return Finding{"unreadable",
                 Severity::warning,
                 unreadable.path,
                 fmt::format("{} cannot be read, so it was not examined: {}", unreadable.path, unreadable.reason),
                 {{"unread", unreadable.path, "", ""}},
                 {Advice{"run gpudeps as a user who may read it, or ask its owner for: chmod -R a+rX " +
                         shell_word(unreadable.path)}}};
}

void check_refused_files(const Launch& launch, Findings& findings) {
  for (const Fault& fault : launch.faults) {
    if (fault.concerns_a_primary || (fault.need == Need::doubtful && fault.kind != Fault::Kind::unreadable)) continue;
    auto finding = finding_for_refusal(launch, fault);
    if (!finding) continue;
    if (finding->details.empty()) finding->details.push_back({"file", fault.file, "", ""});
    if (!fault.load.needed_by.empty()) finding->details.push_back({"needed by", fault.load.needed_by, "", ""});
    if (!fault.better_copy.empty()) finding->details.push_back({"sound", fault.better_copy, "", ""});
    findings.add(std::move(*finding));
  }
}

void check_optional_files(const std::vector<Launch>& launches, Findings& findings) {
  std::map<std::string, std::string> reasons;
  std::set<std::string> told;
  for (const Launch& launch : launches) {
    for (const Fault& fault : launch.faults) {
      if (fault.need != Need::doubtful || fault.concerns_a_primary) told.insert(fault.load.name);
    }
  }
  told.erase("");
  for (const Launch& launch : launches) {
    for (const Fault& fault : launch.faults) {
      if (fault.need != Need::doubtful || fault.entry_point.empty() || told.contains(fault.load.name)) continue;
      reasons.emplace(fault.entry_point,
                      fault.kind == Fault::Kind::not_found ? "needs " + fault.load.name : in_a_few_words(fault));
    }
  }
  if (reasons.empty()) return;
  Finding finding{"missing-dependency", Severity::note, "optional files"};
  finding.message = fmt::format(
      "{} will not load alone, which is usual for a plugin, a variant for another release, or a file that counts on "
      "whatever loads it",
      reasons.size() == 1 ? reasons.begin()->first : std::to_string(reasons.size()) + " files");
  for (const auto& [path, reason] : reasons) finding.details.push_back({"optional", path, "", reason});
  findings.add(std::move(finding));
}

}  // namespace gpudeps
