// A build that did not use the release that it chose.
#include <fmt/format.h>

#include "rules/checks.h"

namespace gpudeps {
namespace {

Detail chosen_detail(const BuiltWith& chosen) {
  return {"chosen", chosen.file.empty() ? chosen.source : chosen.file, chosen.version.text(), ""};
}

std::string main_target(const Library& library) { return fmt::format("{}::{}", library.package, library.target); }

void check_header(const BuildChoice& choice, const HeaderUse& use, Findings& findings) {
  const BuiltWith& chosen = choice.record.chosen;
  const size_t more = use.objects.size() - 1;
  Finding finding{"header-mismatch",
                  Severity::warning,
                  choice.build_tree + " " + use.header,
                  fmt::format("{}{} compiled with the header of {}, but the build chose {}",
                              name_of(use.objects.front()), more == 0 ? " was" : fmt::format(" and {} more were", more),
                              title_of(*chosen.library, use.version), chosen.version.text()),
                  {{"header", use.header, use.version.text(), ""}, chosen_detail(chosen)}};
  for (const std::string& object : std::span(use.objects).first(std::min<size_t>(use.objects.size(), 5))) {
    finding.details.push_back({"read for", object, "", ""});
  }
  finding.remedies = {
      Advice{fmt::format("build {} again; if this stays, link those targets to {}, and remove what puts {} first",
                         choice.build_tree, main_target(*chosen.library), parent_of(use.header))}};
  findings.add(std::move(finding));
}

/// A later release runs what was built with an earlier one, so it is a fault only where the build itself led to it.
void check_load(const BuildChoice& choice, const Launch& launch, const Load& load, Findings& findings) {
  const BuiltWith& chosen = choice.record.chosen;
  if (load.library != chosen.library || !load.part.empty() || !load.version || load.needed_by.empty()) return;
  const bool is_older_than_built = *load.version < chosen.version && (*load.version)[0] == chosen.version[0];
  if (choice.record.has_release(*load.version) || is_older_than_built) return;
  const bool is_the_environments_doing =
      load.via == Via::library_path || load.via == Via::preload_variable || load.via == Via::preload_file;
  findings.add({"header-mismatch",
                is_the_environments_doing ? Severity::note : severity_for(load.need, Severity::warning),
                choice.build_tree + " " + load.path,
                fmt::format("{} will load {}, but the build chose {}", launch.subject,
                            title_of(*load.library, load.version), chosen.version.text()),
                {loads_detail(load), {"needed by", load.needed_by, "", ""}, chosen_detail(chosen)},
                {is_the_environments_doing
                     ? Remedy{UseCopy{chosen.file, load, &launch}}
                     : Remedy{Advice{fmt::format("link {} to {}, and build {} again", name_of(launch.subject),
                                                 main_target(*load.library), choice.build_tree)}}}});
}

}  // namespace

void check_build_choices(const Survey& survey, Findings& findings) {
  for (const BuildChoice& choice : survey.build_choices) {
    for (const HeaderUse& use : choice.headers) {
      if (!choice.record.has_release(use.version)) check_header(choice, use, findings);
    }
    for (const Launch& launch : survey.launches) {
      // A choice of headers alone says nothing of the library.
      if (choice.record.chosen.file.empty() || !is_below(launch.subject, choice.build_tree)) continue;
      for (const Load& load : launch.stack) check_load(choice, launch, load, findings);
    }
  }
}

}  // namespace gpudeps
