// Two copies that can meet in one process.
#include <fmt/format.h>

#include "doctor/checks.h"
#include "doctor/fixes.h"

namespace gpudeps {
namespace {

struct Use {
  const Launch* launch;
  const Load* load;

  const std::string& user() const { return load->needed_by.empty() ? launch->subject : load->needed_by; }
};

/// By environment and SONAME. A name that is opened only on demand finds whatever the imports have loaded.
std::map<std::pair<std::string, std::string>, std::vector<Use>> uses_by_soname(Survey& survey) {
  std::map<std::pair<std::string, std::string>, std::vector<Use>> uses;
  for (const Launch& launch : survey.launches) {
    for (const Load& load : launch.is_install || launch.environment.empty() ? std::span<const Load>() : launch.loads) {
      const bool is_sure = !load.needed_by.empty() || load.need == Need::required;
      if (!is_sure || !load.version || !load.part.empty() || load.need == Need::doubtful) continue;
      uses[{launch.environment, survey.host.files.at(load.path)->dynamic().soname}].push_back({&launch, &load});
    }
  }
  return uses;
}

Strings functions_lost(Files& files, const std::vector<Use>& uses, const Load& older) {
  std::set<std::string> lost;
  for (const Use& use : uses) {
    for (const Imports& imports : use.launch->imports) {
      if (imports.copy != use.load->path || use.load->version == older.version || imports.need == Need::doubtful)
        continue;
      for (const Symbol& symbol : imports.all) {
        if (files.at(imports.copy)->defines(symbol) && !files.at(older.path)->defines(symbol)) lost.insert(symbol.name);
      }
    }
  }
  return {lost.begin(), lost.end()};
}

}  // namespace

void check_load_order(Survey& survey, Findings& findings) {
  for (const auto& [key, uses] : uses_by_soname(survey)) {
    const auto version_of = [](const Use& use) { return use.load->version; };
    const Use& older = *std::ranges::min_element(uses, {}, version_of);
    const Use& newer = *std::ranges::max_element(uses, {}, version_of);
    if (older.load->version == newer.load->version) continue;
    const Strings lost = functions_lost(survey.host.files, uses, *older.load);
    Finding finding{
        "load-order", Severity::warning, key.first + key.second,
        fmt::format("{} resolves {} to {} and {} to {}, so the first one imported decides for both", newer.user(),
                    key.second, text_or(newer.load->version, ""), older.user(), text_or(older.load->version, ""))};
    if (!lost.empty()) finding.message += "; with the older, these are lost: " + some_of(lost, 20);
    for (const Use* use : {&newer, &older}) {
      finding.details.push_back({"imports", use->load->needed_by, "", use->launch->subject});
      finding.details.push_back(loads_detail(*use->load));
    }
    finding.fix = older.load->via == Via::package_preload
                      ? upgrade(survey.host.machine, *older.load->library, older.load->path, newer.load->version)
                      : prefer_copy(survey.host.machine, *older.launch, *older.load, newer.load->path);
    findings.add(std::move(finding));
  }
}

void check_embedded_copies(Survey& survey, Findings& findings) {
  for (const Launch& launch : survey.launches) {
    for (const Embedded& copy : launch.embedded) {
      const auto report = [&](const Launch& other, const std::string& path, const std::optional<Version>& version) {
        // Two packages of one environment need never meet, so there the same release is no cause for alarm.
        if (&other != &launch && (launch.environment.empty() || other.environment != launch.environment ||
                                  other.is_install || version == copy.version)) {
          return;
        }
        const std::string title = title_of(*copy.library, copy.version);
        findings.add({"embedded-copy",
                      Severity::warning,
                      std::min(copy.path, parse_library_name(path) ? copy.path : path),
                      fmt::format("{} carries its own {}, and {} {} {} to the same process", copy.path, title, path,
                                  &other == &launch ? "brings" : "can bring", title_of(*copy.library, version)),
                      {{"carries", copy.path, copy.version.text(), ""}, {"beside", path, text_or(version, ""), ""}},
                      advice(fmt::format("use a build of {} that links {} as a shared library", name_of(copy.path),
                                         copy.library->title))});
      };
      for (const Launch& other : survey.launches) {
        for (const Load& load : other.loads) {
          if (load.library == copy.library && load.part.empty() && !load.path.empty() && load.need != Need::doubtful &&
              !same_file(load.path, copy.path)) {
            report(other, load.path, load.version);
          }
        }
        for (const Embedded& second : other.embedded) {
          if (second.library == copy.library && !same_file(second.path, copy.path))
            report(other, second.path, second.version);
        }
      }
    }
  }
}

}  // namespace gpudeps
