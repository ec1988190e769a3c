// Names that the loader will not find.
#include <fmt/format.h>

#include "problems/replacements.h"
#include "rules/checks.h"

namespace gpudeps {
namespace {

/// The folders of whatever else the same file needs and will not find: a fix for one name alone would fail on the next.
void add_folders_of_other_needs(const Launch& launch, Strings& folders) {
  for (const Fault& fault : launch.faults) {
    if (fault.kind != Fault::Kind::not_found || fault.concerns_a_primary || fault.need > Need::for_gpu) continue;
    if (!fault.better_copy.empty()) add_once(folders, parent_of(fault.better_copy));
  }
}

void tell_of_missing_link(Survey& survey, const Load& load, const std::string& file, Finding& finding) {
  finding.message += ", but " + file + " has no link of that name";
  finding.details.push_back({"installed", file, text_or(survey.host.files.release_of(file).version, ""), ""});
  finding.remedies = {MakeLink{file, load.name, load.searched}};
}

void tell_of_copy(Survey& survey, const Launch& launch, const Load& load, const std::string& copy, Finding& finding) {
  const auto pinned = std::ranges::find_if(
      launch.built_with, [&](const BuiltWith& built) { return built.library == load.library && built.pin; });
  if (pinned != launch.built_with.end() && !site_folder_holding(copy)) {
    finding.message += fmt::format(", whose wheel {} {} is required but not installed; the loader does not look in {}",
                                   pinned->pin->name, pinned->pin->pin, parent_of(copy));
    finding.details.push_back(
        {"installed", copy, text_or(survey.host.files.release_of(copy).version, ""), "not on the search path"});
    finding.remedies = {AddLibrary{load.library, load.name, load.asked_by, &launch}};
    return;
  }
  finding.message += ", which is in " + parent_of(copy) + ", but the loader does not look there";
  if (!launch.advice.empty()) finding.message += "; " + launch.advice;
  finding.details.push_back(
      {"installed", copy, text_or(survey.host.files.release_of(copy).version, ""), "not on the search path"});
  Strings folders{parent_of(copy)};
  add_folders_of_other_needs(launch, folders);
  const Strings lacking =
      load.part.empty() ? functions_lacking(*survey.host.files.at(copy), launch, *load.library) : Strings{};
  if (!lacking.empty()) finding.message += "; that copy also lacks " + some_of(lacking);
  if (!lacking.empty()) {
    finding.remedies = {AddLibrary{load.library, load.name, load.asked_by, &launch}};
    return;
  }
  if (folders.size() == 1 && !would_load(survey, launch, copy)) {
    finding.message += "; that copy has unmet needs of its own, which gpudeps doctor names after the fix";
  }
  finding.remedies = {launch.secure || folders.size() == 1 ? Remedy(UseCopy{copy, load, &launch})
                                                           : PutOnLibraryPath{folders}};
}

void tell_of_other_majors(Survey& survey, const Launch& launch, const Library& library, Finding& finding) {
  Strings others;
  for (const Install& install : survey.known_installs()) {
    if (install.library != &library) continue;
    const std::string version = text_or(survey.host.files.release_of(install.file).version, "");
    const char* remark = is_for_another_cuda(survey, launch, install.file) ? " for another CUDA major" : "";
    if (!version.empty()) add_once(others, version + remark);
    finding.details.push_back({"installed", install.file, version, ""});
  }
  finding.message += others.empty()
                         ? fmt::format(", which is not installed; no {} was found", library.title)
                         : fmt::format(", which is not installed; there is only {} {}", library.title, some_of(others));
}

Finding finding_for_absence(Survey& survey, const Launch& launch, const Load& load, bool has_gpu) {
  const Library& library = *load.library;
  const auto name = parse_library_name(load.name);
  const auto major = name ? name->major() : std::nullopt;
  const std::string& asker = load.asked_by.empty() ? launch.subject : load.asked_by;
  Finding finding{"unreachable",
                  severity_of_absence(load.need, has_gpu),
                  fmt::format("{} {}", library.name, major ? std::to_string(*major) : load.name),
                  fmt::format("{} {} {}", asker, load.needed_by.empty() ? "opens" : "needs", load.name),
                  {{"needed by", asker, "", ""}}};

  const auto copy = copy_named(survey, launch, load);
  if (copy && has(load.name, "/")) {
    finding.message += ", which does not exist; there is a copy in " + parent_of(*copy);
    finding.remedies = {MakeLink{*copy, load.name}};
  } else if (copy) {
    tell_of_copy(survey, launch, load, *copy, finding);
  } else if (const auto unlinked = copy_without_link(survey, launch, load)) {
    tell_of_missing_link(survey, load, *unlinked, finding);
  } else {
    finding.code = "not-installed";
    tell_of_other_majors(survey, launch, library, finding);
    // A broken pin is the cause only where the framework came with another major.
    const auto is_in_the_environment = [&](const Install& install) {
      return install.library == &library && is_below(install.file, launch.environment);
    };
    if (launch.broken_pin && std::ranges::any_of(survey.known_installs(), is_in_the_environment)) {
      finding.message += "; " + in_words(*launch.broken_pin);
      finding.remedies.emplace_back(MatchFramework{asker});
    }
    finding.remedies.emplace_back(AddLibrary{&library, load.name, asker, &launch});
  }
  if (load.need == Need::for_gpu) finding.message += "; without it " + launch.subject + " cannot use a GPU";
  finding.absent_names = {load.name};
  for (const PassedOver& passed : load.passed_over)
    finding.details.push_back({"stale", passed.path, "", "in ld.so.cache, but gone"});
  if (!load.searched.empty()) finding.details.push_back({"searched", "", "", join(load.searched, ", ")});
  return finding;
}

/// A part that is missing from its own install. A main file that has no parts beside it just asks for the library.
bool is_hole_in_an_install(Files& files, const Load& load) {
  return parse_library_name(load.asked_by) && files.release_of(load.asked_by).version;
}

}  // namespace

void check_names_not_found(Survey& survey, const Launch& launch, bool has_gpu, Findings& findings) {
  for (const Load& load : launch.loads) {
    if (!load.path.empty() || load.met_a_bad_file()) continue;
    const auto is_this = [&](const UnmetNeed& unmet) { return unmet.name == load.name && unmet.need <= load.need; };
    // Another spelling that does load, another order of calls, or a mix already tells the story.
    const auto loads_too = [&](const Load& other) { return other.name == load.name && !other.path.empty(); };
    const auto is_mixed_in = [&](const Mix& mix) { return mix.second.path == load.asked_by; };
    if (std::ranges::any_of(launch.unmet, is_this) || std::ranges::any_of(launch.mixes, is_mixed_in) ||
        (!load.part.empty() && std::ranges::any_of(launch.loads, loads_too))) {
      continue;
    }
    if (load.part.empty() || (!launch.is_install && !is_hole_in_an_install(survey.host.files, load))) {
      findings.add(finding_for_absence(survey, launch, load, has_gpu));
    } else {
      add_missing_dependency(survey, {load.name, load.asked_by, load.library, false, "", load.need}, findings);
    }
  }
}

}  // namespace gpudeps
