#include "rules/doctor.h"

#include "fs/paths.h"
#include "rules/plugins.h"

namespace gpudeps {
namespace {

void add_remarks(const std::vector<Remark>& remarks, Findings& findings) {
  for (const Remark& remark : remarks) findings.add({remark.code, Severity::note, remark.text, remark.text});
}

/// The machine is asked only if the answer matters.
bool has_gpu_for(const Launch& launch, const Target& target, Hardware& local) {
  if (std::ranges::count(launch.faults, Need::for_gpu, &Fault::need) == 0) return false;
  return std::ranges::any_of(target.gpus.empty() ? local.nvidia_gpus() : target.gpus, &Gpu::is_nvidia);
}

void check_launches(Survey& survey, const Target& target, Findings& findings) {
  survey.find_alternatives();
  for (const Unreadable& part : survey.unreadable) findings.add(finding_for_unreadable(part));
  check_interpreters(survey, findings);
  for (const std::string& path : survey.damaged) check_damaged_subject(survey, path, findings);
  for (const Launch& launch : survey.launches) {
    const bool has_gpu = has_gpu_for(launch, target, survey.hardware);
    for (const Unreadable& part : launch.unreadable) findings.add(finding_for_unreadable(part));
    check_loaded_files(survey, launch, findings);
    check_refused_files(launch, findings);
    check_names_not_found(survey, launch, has_gpu, findings);
    check_absent_libraries(launch, has_gpu, findings);
    check_missing_symbols(launch, findings);
    check_symbols(survey, launch, findings);
    for (const Mix& mix : launch.mixes) check_mix(survey, launch, mix, findings);
    check_dependencies(survey, launch, findings);
    check_runtimes(launch, findings);
    check_driver_library(launch, target, survey.hardware, findings);
    check_majors(survey, launch, findings);
    check_stack(launch, findings);
    check_built_with(survey, launch, findings);
    add_remarks(launch.remarks, findings);
  }
  check_optional_files(survey.launches, findings);
  check_plugins(survey.launches, findings);
  check_load_order(survey, findings);
  check_embedded_copies(survey, findings);
  add_remarks(survey.remarks, findings);
  for (const std::string& path : take_oversized_texts()) {
    Finding finding = finding_for_unreadable({path, std::string(oversized_text)});
    finding.remedies.clear();
    findings.add(finding);
  }
}

/// A header matters only to builds, so it is judged wherever something examined loads its library.
void check_loaded_headers(Survey& survey, Findings& findings) {
  std::map<std::string, Need> needs;
  for (const Launch& launch : survey.launches) {
    for (const Load& load : launch.loads) {
      if (load.path.empty() || !load.part.empty() || load.via == Via::process) continue;
      Need& need = needs.try_emplace(load.path, load.need).first->second;
      need = std::min(need, load.need);
    }
  }
  for (const auto& [path, need] : needs) {
    for (const Install& install : survey.installs_with(path)) check_headers(survey, install, need, findings);
  }
}

/// Mending a wheel also cures what its broken files cause. What only repeats that in other words becomes a note.
void blame_wheel(Finding& wheel, Finding& other) {
  const Strings broken = wheel.paths();
  const auto is_broken = [&](const std::string& path) { return contains(broken, path); };
  const auto is_the_one_gone = [&](const std::string& path) { return contains(other.absent_names, name_of(path)); };
  if (other.code == wheel.code || other.code == "driver-too-old") return;
  if (std::ranges::none_of(other.paths(), is_broken) && std::ranges::none_of(broken, is_the_one_gone)) return;
  other.remedies = wheel.remedies;
  const Strings repeats{"older-than-built", "not-installed", "unreachable", "missing-dependency", "header-mismatch"};
  if (!contains(repeats, other.code)) return;
  wheel.severity = std::min(wheel.severity, other.severity);
  other.severity = Severity::note;
}

std::vector<Finding> conclude(const Findings& findings) {
  std::vector<Finding> all = findings.sorted();
  for (Finding& wheel : all) {
    if (wheel.code != "wheel-overwritten") continue;
    for (Finding& other : all) blame_wheel(wheel, other);
  }
  std::ranges::stable_sort(all, {}, &Finding::severity);
  return all;
}

}  // namespace

std::string title_of(const Library& library, const std::optional<Version>& version) {
  return std::string(library.title) + (version ? " " + version->text() : "");
}

std::string some_of(const Strings& names, size_t most) {
  if (names.size() <= most) return join(names, ", ");
  return join(Strings(names.begin(), names.begin() + static_cast<ptrdiff_t>(most)), ", ") + " and " +
         std::to_string(names.size() - most) + " more";
}

Detail loads_detail(const Load& load) {
  return {"loads", load.path, text_or(load.version, ""), load.via ? "via " + std::string(to_string(*load.via)) : ""};
}

std::vector<Finding> explain(Survey& survey) {
  Findings findings;
  check_wheels(survey, findings);
  check_launches(survey, {}, findings);
  return conclude(findings);
}

std::vector<Finding> diagnose(Survey& survey, const Target& target) {
  Findings findings;
  check_wheels(survey, findings);
  for (const Install& install : survey.installs) check_install(survey, install, Need::required, findings);
  check_launches(survey, target, findings);
  check_loaded_headers(survey, findings);
  check_build_choices(survey, findings);
  check_hardware(survey, target, findings);
  for (const Install& install : survey.unused_installs) check_install(survey, install, Need::doubtful, findings);
  return conclude(findings);
}

}  // namespace gpudeps
