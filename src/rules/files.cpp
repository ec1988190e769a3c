// Faults of the files themselves: damaged, misnamed, for another CPU, or not of one release.
#include <fmt/format.h>

#include "problems/replacements.h"
#include "rules/checks.h"

namespace gpudeps {
namespace {

bool is_cross_compilers_folder(const std::string& path) {
  const std::string own = cpu_folder_name(host_cpu());
  return std::ranges::any_of(words(parent_of(path), "/"), [&](const std::string& name) {
    return has(name, "sysroot") ||
           (!has(name, own) && (has(name, "-linux-gnu") || name.ends_with("-linux") || name.starts_with("Linux_")));
  });
}

Finding finding_for_fault(Survey& survey, const FileFault& fault, const Library& library, Severity severity) {
  constexpr std::array codes{"damaged-file", "wrong-library", "wrong-machine"};
  const bool is_cpu = fault.kind == FileFault::Kind::wrong_cpu;
  // The files of one download are cut or foreign together.
  const std::string cause = survey.host.real(parent_of(fault.path)) + "/" + std::string(library.name);
  Remedies remedies;
  if (is_cpu) {
    remedies.emplace_back(Advice{
        fmt::format("install the {} build of {} in {}", host_cpu().name(), library.title, parent_of(fault.path))});
  }
  remedies.emplace_back(Repair{fault.path});
  return {codes.at(static_cast<size_t>(fault.kind)),
          severity,
          cause,
          fault.path + " " + fault.text,
          {{"file", fault.path, "", ""}},
          remedies};
}

void check_passed_over(Survey& survey, const Launch& launch, const Load& load, const LibraryName& claimed,
                       Findings& findings) {
  // Where the loader goes on to a good copy, no harm is done.
  const Severity severity = load.path.empty() && load.need == Need::required ? Severity::error : Severity::note;
  for (const PassedOver& passed : load.passed_over) {
    if (passed.reason == PassedOver::Reason::stale_cache) continue;
    const auto fault = fault_of(survey.host.files, survey.host.tidy(passed.path), claimed, launch.cpu);
    if (!fault) continue;
    Finding finding = finding_for_fault(survey, *fault, *load.library, severity);
    finding.message +=
        load.path.empty() ? ", and the loader finds no other " + load.name : ", so the loader passes it over";
    if (!load.path.empty()) {
      finding.details.push_back(loads_detail(load));
    } else if (const auto copy = sound_copy(survey, launch, load, claimed)) {
      finding.remedies.emplace_back(UseCopy{*copy, load, &launch});
    }
    findings.add(std::move(finding));
  }
}

}  // namespace

void check_loaded_files(Survey& survey, const Launch& launch, Findings& findings) {
  for (const Load& load : launch.loads) {
    const auto claimed = parse_library_name(load.name);
    if (!claimed || load.via == Via::process) continue;
    check_passed_over(survey, launch, load, *claimed, findings);
    const std::string& path = load.refused ? load.refused->path : load.path;
    const auto fault = path.empty() ? std::nullopt : fault_of(survey.host.files, path, *claimed, launch.cpu);
    if (!fault) continue;
    Finding finding = finding_for_fault(survey, *fault, *load.library, severity_for(load.need));
    if (!load.asked_by.empty()) finding.details.push_back({"needed by", load.asked_by, "", ""});
    const bool can_step_aside = !launch.is_install && load.part.empty();
    if (const auto copy = can_step_aside ? sound_copy(survey, launch, load, *claimed) : std::nullopt) {
      finding.details.push_back({"sound", *copy, text_or(survey.host.files.release_of(*copy).version, ""), ""});
      finding.remedies.emplace_back(UseCopy{*copy, load, &launch});
    }
    findings.add(std::move(finding));
  }
}

void check_install(Survey& survey, const Install& install, Need need, Findings& findings) {
  Files& files = survey.host.files;
  for (const FileFault& fault : faults_of(files, install, host_cpu())) {
    const bool is_meant = fault.kind == FileFault::Kind::wrong_cpu && is_cross_compilers_folder(fault.path);
    findings.add(finding_for_fault(survey, fault, *install.library, is_meant ? Severity::note : severity_for(need)));
  }
  if (const auto mix = find_mix(files, install.files())) {
    check_mix(survey, {}, {install.library, mix->first, mix->second, std::nullopt, "", need}, findings);
  }
  check_headers(survey, install, need, findings);
}

void check_headers(Survey& survey, const Install& install, Need need, Findings& findings) {
  const auto& version = survey.host.files.release_of(install.file).version;
  const auto& headers = install.headers;
  if (!version || !headers || headers->version == version || find_mix(survey.host.files, install.files())) return;
  const std::string header_version = text_or(headers->version, "");
  findings.add({"header-mismatch",
                severity_for(need, Severity::warning),
                survey.host.real(install.file),
                fmt::format("the header of {} is of {}, but the library beside it is of {}", install.library->title,
                            header_version, version->text()),
                {{"header", headers->file, header_version, ""}, {"library", install.file, version->text(), ""}},
                {Repair{install.file}}});
}

void check_interpreters(const Survey& survey, Findings& findings) {
  for (const std::string& link : survey.lost_interpreters) {
    findings.add({"damaged-file",
                  Severity::error,
                  link,
                  link + " is a link that leads to nothing: the Python that this environment was made from is gone",
                  {{"file", link, "", ""}},
                  {Advice{"install that Python again, or make the environment again with another"}}});
  }
}

void check_damaged_subject(Survey& survey, const std::string& path, Findings& findings) {
  const std::string problem = "is unusable: " + survey.host.files.at(path)->problem();
  if (const auto name = parse_library_name(path)) {
    findings.add(finding_for_fault(survey, {FileFault::Kind::damaged, path, problem}, *name->library, Severity::error));
    return;
  }
  findings.add({"damaged-file", Severity::error, path, path + " " + problem, {{"file", path, "", ""}}, {Repair{path}}});
}

}  // namespace gpudeps
