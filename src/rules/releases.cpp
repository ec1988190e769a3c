// The copy that loads is of the wrong release.
#include <fmt/format.h>

#include "problems/replacements.h"
#include "rules/checks.h"
#include "trace/programs.h"

namespace gpudeps {
namespace {

std::optional<Version> built_release(const Launch& launch, const Library& library) {
  const auto built = std::ranges::find(launch.built_with, &library, &BuiltWith::library);
  return built == launch.built_with.end() ? std::nullopt : std::optional(built->version);
}

/// A package that opens a wheel by path can only be given another wheel.
void offer(Survey& survey, const Launch& launch, const Load& load, const std::optional<std::string>& better,
           const std::string& label, Finding& finding) {
  auto release = built_release(launch, *load.library);
  if (release <= load.version) release.reset();
  finding.remedies = {Upgrade{load.path, load.library, release}};
  if (!better) return;
  const auto is_it = [&](const Candidate& hidden) {
    return survey.host.real(hidden.path) == survey.host.real(*better);
  };
  finding.details.push_back(
      {label, *better, text_or(survey.host.files.release_of(*better).version, ""),
       std::ranges::any_of(load.hidden, is_it) ? "later on the search path" : "not on the search path"});
  const bool is_the_environments_own = !launch.environment.empty() && is_below(load.path, launch.environment);
  finding.remedies.emplace_back(UseCopy{*better, load, &launch});
  if (is_the_environments_own) return;
  std::ranges::reverse(finding.remedies);
  // One copy that loads for two reasons takes two cures.
  if (load.beats_library_path()) finding.cause += " firmly";
}

}  // namespace

void check_symbols(Survey& survey, const Launch& launch, Findings& findings) {
  for (const Imports& imports : launch.imports) {
    if (imports.lost.empty()) continue;
    Strings names;
    for (const Import& symbol : imports.lost) names.push_back(symbol.name);
    const auto load = std::ranges::find(launch.loads, imports.copy, &Load::path);
    if (imports.copy.empty() || load == launch.loads.end()) {
      // Under Python, a package that is imported earlier may have made a copy global.
      // A plugin may also get a name of this kind, which no copy exports, from the program that opens it.
      const auto exports_it = [&](const Install& install) {
        Binary* file = survey.host.files.at(install.file);
        return file != nullptr && file->exports(imports.lost.front());
      };
      const bool is_sure = launch.environment.empty() && (is_program(*survey.host.files.at(launch.subject)) ||
                                                          std::ranges::any_of(survey.known_installs(), exports_it));
      const Need need = is_sure ? imports.need : Need::doubtful;
      findings.add({"missing-symbol",
                    severity_for(need),
                    imports.importer,
                    fmt::format("{} needs {}, but nothing in its scope loads {}", imports.importer, some_of(names),
                                imports.library->title),
                    {{"needed by", imports.importer, "", ""}},
                    {Advice{fmt::format("link {} with {}: gpudeps flags {} --libs", imports.importer,
                                        imports.library->title, imports.library->name)}}});
      continue;
    }
    Finding finding{"missing-symbol",
                    severity_for(imports.need),
                    survey.host.real(load->path),
                    fmt::format("{} needs {}, which {} does not have", imports.importer, some_of(names),
                                title_of(*load->library, load->version)),
                    {loads_detail(*load), {"needed by", imports.importer, "", ""}}};
    // One fix has to serve every file that this copy fails.
    const auto has_all = [&](const std::string& path) {
      const auto is_defined = [&](const Import& symbol) { return survey.host.files.at(path)->exports(symbol); };
      return std::ranges::all_of(launch.imports, [&](const Imports& one) {
        return one.copy != imports.copy || one.need > imports.need || std::ranges::all_of(one.lost, is_defined);
      });
    };
    offer(survey, launch, *load, better_copy(survey, launch, *load, has_all), "has it", finding);
    findings.add(std::move(finding));
  }
}

void check_built_with(Survey& survey, const Launch& launch, Findings& findings) {
  for (const BuiltWith& built : launch.built_with) {
    for (const Load& load : launch.stack) {
      if (load.library != built.library || !load.part.empty() || !load.version || built.older_is_fine) continue;
      const auto major = [&](const Version& version) { return soname_major(*load.library, version); };
      if (*load.version >= built.version.first(load.version->size()) || major(*load.version) != major(built.version))
        continue;
      Finding finding{"older-than-built",
                      severity_for(load.need, load.is_primary() ? Severity::warning : Severity::note),
                      survey.host.real(load.path),
                      fmt::format("{} was built with {}, but will load {}", launch.subject,
                                  title_of(*load.library, built.version), load.version->text()),
                      {loads_detail(load), {"built with", built.source, built.version.text(), ""}}};
      const auto is_new_enough = [&](const std::string& path) {
        return survey.host.files.release_of(path).version >= built.version;
      };
      const auto is_the_chosen = [&](const std::string& path) {
        return survey.host.files.at(path) == survey.host.files.at(built.file) && is_new_enough(path);
      };
      auto better = better_copy(survey, launch, load, is_the_chosen);
      if (!better) better = better_copy(survey, launch, load, is_new_enough);
      offer(survey, launch, load, better, "new enough", finding);
      findings.add(std::move(finding));
    }
  }
}

}  // namespace gpudeps
