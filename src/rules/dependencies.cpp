// What the libraries themselves need and will not find.
#include <fmt/format.h>

#include "problems/replacements.h"
#include "rules/checks.h"

namespace gpudeps {

void add_missing_dependency(Survey& survey, const UnmetNeed& unmet, Findings& findings) {
  const Library& library = *unmet.library;
  const auto name = parse_library_name(unmet.name);
  const bool part = name && name->library == &library;
  const std::string beside = join_path(parent_of(unmet.needer), unmet.name);
  auto held = survey.host.files.at(beside) != nullptr || part ? std::optional(beside) : survey.held_copy(unmet.name);
  const std::string unlinked = copy_under_another_name(survey, unmet);
  // A toolkit's plain names lead to its stubs, or to another CUDA.
  if (!unlinked.empty()) held = join_path(parent_of(unlinked), unmet.name);
  const bool is_held = held && survey.host.files.at(*held) != nullptr;
  Severity severity = severity_for(unmet.need);
  if (unmet.opened_later)
    severity = is_held && unlinked.empty() ? Severity::note : severity_for(unmet.need, Severity::warning);

  const auto& version = survey.host.files.release_of(unmet.needer).version;
  Finding finding{"missing-dependency", severity, part ? "parts in " + parent_of(unmet.needer) : unmet.name,
                  fmt::format("{} {} {}, which the loader will not find", title_of(library, version),
                              unmet.opened_later ? "opens, when it needs it," : "needs", unmet.name)};
  // A healthy environment of wheels has several of these, and one note says it for all.
  if (severity == Severity::note && is_held) finding.cause = "held off the path";
  finding.absent_names = {unmet.name};
  if (!unmet.first_call.empty()) finding.message += " if " + unmet.first_call + " is the first call";
  finding.details.push_back({"needed by", unmet.needer, text_or(version, ""), ""});
  if (is_held) {
    finding.details.push_back({"installed", *held, "", "not on the search path"});
    finding.remedies = {PutOnLibraryPath{{parent_of(*held)}}};
  } else if (!unlinked.empty()) {
    finding.details.push_back({"installed", unlinked, "", "under another name"});
    finding.remedies = {MakeLink{unlinked, unmet.name}};
  } else if (part) {
    finding.details.push_back({"missing", beside, "", ""});
    finding.remedies = {Repair{unmet.needer}};
  } else {
    finding.remedies = {
        Advice{"install the package that provides " + unmet.name + ", and put its folder on LD_LIBRARY_PATH"}};
  }
  findings.add(std::move(finding));
}

void check_dependencies(Survey& survey, const Launch& launch, Findings& findings) {
  for (UnmetNeed unmet : launch.unmet) {
    const auto is_at_fault = [&](const Load& load) {
      return load.name == unmet.name && load.path.empty() && load.met_a_bad_file();
    };
    const auto is_mixed_in = [&](const Mix& mix) { return mix.second.path == unmet.needer; };
    if (std::ranges::any_of(launch.loads, is_at_fault) || std::ranges::any_of(launch.mixes, is_mixed_in)) continue;
    // Whichever package uses a wheel may load its needs first, and is judged for that itself.
    if (launch.is_install && !launch.environment.empty() &&
        survey.interpreter(launch.environment).files().named(unmet.name)) {
      unmet.need = Need::doubtful;
    }
    add_missing_dependency(survey, unmet, findings);
  }
}

}  // namespace gpudeps
