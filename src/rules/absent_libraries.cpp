// Libraries of any kind that the loader will not find.
#include <fmt/format.h>

#include "rules/checks.h"

namespace gpudeps {
namespace {

/// A pinned wheel that is gone is not made up for by whatever copy lies elsewhere on the machine.
bool has_usable_copy(const Launch& launch, const Fault& fault) {
  return !fault.better_copy.empty() && fault.deleted_file.empty() &&
         (!fault.wheel_is_required || is_below(fault.better_copy, launch.environment));
}

Finding finding_for(const Launch& launch, const Fault& fault, bool has_gpu) {
  Finding finding{"", severity_of_absence(fault.need, has_gpu)};
  finding.message = fmt::format("{} {} ", fault.needer.empty() ? launch.subject : fault.needer,
                                fault.load.needed_by.empty() ? "opens" : "needs");
  finding.absent_names = {fault.load.name};
  finding.details = {{"needed by", fault.needer, "", ""}};
  return finding;
}

void add_consequence(const Launch& launch, const Fault& fault, Finding& finding) {
  if (fault.need == Need::for_gpu) finding.message += "; without it " + launch.subject + " cannot use a GPU";
  if (!fault.load.searched.empty()) finding.details.push_back({"searched", "", "", join(fault.load.searched, ", ")});
}

void add_not_installed(const Launch& launch, const Fault& fault, bool has_gpu, Findings& findings) {
  const Load& load = fault.load;
  const auto name = parse_library_name(load.name);
  Finding finding = finding_for(launch, fault, has_gpu);
  finding.code = "not-installed";
  finding.cause = name && name->suffix ? fmt::format("{} {}", name->library->name, *name->major()) : load.name;
  // Without a GPU, one note says it for all that the package lacks.
  if (finding.severity == Severity::note) finding.cause = launch.subject;
  finding.message +=
      load.name + (fault.better_copy.empty() ? ", which is not installed" : ", which the environment lacks");
  Strings others;
  for (const std::string& other : fault.other_majors) {
    add_once(others, name_of(other));
    finding.details.push_back({"installed", other, "", ""});
  }
  if (!others.empty()) {
    finding.message += "; the environment has only " + some_of(others);
    if (launch.broken_pin) finding.message += "; " + in_words(*launch.broken_pin);
    finding.remedies.emplace_back(MatchFramework{fault.needer, ""});
  }
  add_consequence(launch, fault, finding);
  if (!fault.deleted_file.empty()) {
    finding.details.push_back({"missing", fault.deleted_file, "", "its wheel counts as installed"});
    finding.remedies.emplace_back(Repair{fault.deleted_file});
  }
  if (load.library != nullptr)
    finding.remedies.emplace_back(AddLibrary{load.library, load.name, fault.needer, &launch});
  if (!fault.better_copy.empty()) finding.remedies.emplace_back(UseCopy{fault.better_copy, load, &launch});
  finding.remedies.emplace_back(
      Advice{"install the package that provides " + load.name + ", and put its folder on LD_LIBRARY_PATH"});
  findings.add(std::move(finding));
}

void add_missing_link(const Launch& launch, const Fault& fault, bool has_gpu, Findings& findings) {
  Finding finding = finding_for(launch, fault, has_gpu);
  finding.code = "unreachable";
  finding.cause = fault.better_copy;
  finding.message += fmt::format("{}, but {} has no link of that name", fault.load.name, fault.better_copy);
  finding.details.push_back({"installed", fault.better_copy, "", ""});
  finding.remedies = {MakeLink{fault.better_copy, fault.load.name, fault.load.searched}};
  findings.add(std::move(finding));
}

/// One fix serves them all, since one for a single name would only fail on the next.
void add_unreachable(const Launch& launch, const std::vector<const Fault*>& faults, bool has_gpu, Findings& findings) {
  const Fault& first = **std::ranges::min_element(faults, {}, &Fault::need);
  Finding finding = finding_for(launch, first, has_gpu);
  Strings names{first.load.name};
  Strings folders{parent_of(first.better_copy)};
  std::set<std::string> needers{first.needer};
  for (const Fault* fault : faults) {
    if (needers.insert(fault->needer).second) finding.details.push_back({"needed by", fault->needer, "", ""});
  }
  std::set<std::string> copies;
  for (const Fault* fault : faults) {
    if (!copies.insert(fault->better_copy).second) continue;
    add_once(names, fault->load.name);
    add_once(folders, parent_of(fault->better_copy));
    finding.details.push_back({"installed", fault->better_copy, "", "not on the search path"});
  }
  finding.code = "unreachable";
  finding.cause = join(names, " ");
  finding.message +=
      fmt::format("{}, which is in {}, but the loader does not look there", first.load.name, folders.front());
  if (names.size() > 1) finding.message += "; the same goes for " + some_of({names.begin() + 1, names.end()});
  if (!launch.advice.empty()) finding.message += "; " + launch.advice;
  add_consequence(launch, first, finding);
  if (launch.secure) {
    finding.remedies = {UseCopy{first.better_copy, first.load, &launch}};
  } else {
    finding.remedies = {PutOnLibraryPath{folders}};
  }
  findings.add(std::move(finding));
}

}  // namespace

void check_absent_libraries(const Launch& launch, bool has_gpu, Findings& findings) {
  // The finding for a primary library that is off the path also puts the other folders on it.
  const bool is_covered = std::ranges::any_of(launch.faults, [](const Fault& fault) {
    return fault.kind == Fault::Kind::not_found && fault.load.need == Need::required && fault.load.is_primary() &&
           !fault.better_copy.empty();
  });
  std::vector<const Fault*> off_the_path;
  for (const Fault& fault : launch.faults) {
    if (fault.kind != Fault::Kind::not_found || fault.concerns_a_primary || fault.need == Need::doubtful) continue;
    // What a primary library lacks too is its missing dependency, unless an environment's pins make a better fix.
    const auto is_the_same = [&](const UnmetNeed& unmet) {
      return unmet.name == fault.load.name && !unmet.opened_later && unmet.need <= fault.need;
    };
    if (launch.environment.empty() && std::ranges::any_of(launch.unmet, is_the_same)) continue;
    if (!has_usable_copy(launch, fault)) {
      add_not_installed(launch, fault, has_gpu, findings);
    } else if (name_of(fault.better_copy) != fault.load.name) {
      add_missing_link(launch, fault, has_gpu, findings);
    } else if (!is_covered) {
      off_the_path.push_back(&fault);
    }
  }
  if (!off_the_path.empty()) add_unreachable(launch, off_the_path, has_gpu, findings);
}

}  // namespace gpudeps
