// A library that loads, but is for another CUDA or of another major than its user was built with.
#include <fmt/format.h>

#include "problems/replacements.h"
#include "rules/checks.h"
#include "trace/cuda_major.h"

namespace gpudeps {
namespace {

bool is_plain_name_of_a_package(const Launch& launch, const Load& load) {
  return !launch.environment.empty() && load.name.ends_with(".so");
}

void check_cuda_major(Files& files, const Launch& launch, const Load& load, unsigned wanted, Findings& findings) {
  if (load.cuda_major == wanted) return;
  // A variable that puts the wrong copy first is the cause, and no install would beat it.
  Remedies remedies{AddLibrary{load.library, load.name, load.asked_by, &launch}};
  const auto may_fit = [&](const Candidate& copy) { return !is_for_another_cuda(files, wanted, copy.path); };
  if (std::ranges::any_of(load.hidden, may_fit)) remedies.insert(remedies.begin(), DropEntries{{load.path}});
  // A package that can do without a library, and takes whichever has the plain name, may never come to it.
  const bool is_unlikely = load.need == Need::optional && is_plain_name_of_a_package(launch, load);
  findings.add({"cuda-mismatch",
                is_unlikely ? Severity::note : Severity::warning,
                load.path,
                fmt::format("{} was built for CUDA {}, but will load {}, which is for CUDA {}", launch.subject, wanted,
                            title_of(*load.library, load.version), *load.cuda_major),
                {loads_detail(load), {"needed by", load.asked_by, "", ""}},
                remedies});
}

void check_own_major(const Launch& launch, const BuiltWith& built, Findings& findings) {
  const unsigned wanted = soname_major(*built.library, built.version);
  const Load* other = nullptr;
  for (const Load& load : launch.stack) {
    if (load.library != built.library || !load.part.empty() || !load.version || load.need == Need::doubtful) continue;
    if (soname_major(*load.library, *load.version) == wanted) return;
    other = &load;
  }
  if (other == nullptr) return;
  Remedies remedies{Advice{fmt::format("make {} lead to {} {}, or use a build of {} for the one that is installed",
                                       other->name, built.library->title, wanted, launch.subject)}};
  if (is_plain_name_of_a_package(launch, *other) && !other->beats_library_path()) {
    remedies.emplace_back(AddLibrary{other->library, other->name, other->asked_by, &launch});
  }
  findings.add({"cuda-mismatch",
                Severity::warning,
                other->path,
                fmt::format("{} was built with {}, but will load {}, which is of another major", launch.subject,
                            title_of(*built.library, built.version), other->version->text()),
                {loads_detail(*other), {"built with", built.source, built.version.text(), ""}},
                remedies});
}

}  // namespace

void check_majors(Survey& survey, const Launch& launch, Findings& findings) {
  if (launch.is_install) return;
  std::set<std::string> never_loaded;
  for (const Fault& fault : launch.faults) {
    if (fault.kind == Fault::Kind::not_found && !fault.load.needed_by.empty()) never_loaded.insert(fault.needer);
  }
  const auto own_major = launch.stack.empty() ? std::nullopt : cuda_major_of(launch);
  for (const Load& load : launch.stack) {
    if (!load.cuda_major || !load.part.empty() || load.need == Need::doubtful || never_loaded.contains(load.asked_by))
      continue;
    const bool serves_the_launch = load.library->has_module || load.via == Via::package_preload;
    const auto wanted = load.askers_cuda_major || !serves_the_launch ? load.askers_cuda_major : own_major;
    if (wanted) check_cuda_major(survey.host.files, launch, load, *wanted, findings);
  }
  for (const BuiltWith& built : launch.built_with) {
    if (built.library->has_module) check_own_major(launch, built, findings);
  }
}

}  // namespace gpudeps
