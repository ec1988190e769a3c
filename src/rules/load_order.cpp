// Two copies of which the first import decides.
#include <fmt/format.h>

#include "rules/checks.h"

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
    if (launch.is_install || (launch.environment.empty() && !launch.is_named_user)) continue;
    for (const Load& load : launch.loads) {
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
      for (const Import& symbol : imports.all) {
        if (files.at(imports.copy)->exports(symbol) && !files.at(older.path)->exports(symbol)) lost.insert(symbol.name);
      }
    }
  }
  return {lost.begin(), lost.end()};
}

Remedies remedies_for(const Launch& launch, const Clash& clash) {
  const Fault& fault = clash.fault;
  if (!clash.own_copy_serves_both) {
    return {
        Advice{fmt::format("neither copy serves both: use {} and {} in different processes, or install releases "
                           "of them that were built with one {}",
                           clash.first_package, launch.subject, fault.load.name)}};
  }
  if (!clash.own_copy_loads_anywhere) {
    return {Advice{fmt::format("import {} before anything imports {}", launch.subject, clash.first_package)}};
  }
  // The folder of any other library may hold hundreds more, as conda's does.
  if (fault.load.library == nullptr) return {Preload{{fault.better_copy}}};
  return {UseCopy{fault.better_copy, fault.load, &launch}};
}

Finding finding_for_clash(const Launch& launch, const Clash& clash) {
  const Fault& fault = clash.fault;
  const std::string module = fault.entry_point.empty() ? "" : split(name_of(fault.entry_point), ".")[0] + " of ";
  return {"load-order",
          Severity::warning,
          launch.environment + fault.load.name,
          fmt::format("{}{} will not load if {} is imported first, whose {} does not have {}", module, launch.subject,
                      clash.first_package, name_of(fault.load.name),
                      fault.symbols.empty() ? some_of(fault.versions) : some_symbols(fault.symbols)),
          {{"needed by", fault.needer, "", ""},
           loads_detail(fault.load),
           {"brought by", fault.load.asked_by, "", ""},
           {"has it", fault.better_copy, "", ""}},
          remedies_for(launch, clash)};
}

}  // namespace

void check_load_order(Survey& survey, Findings& findings) {
  for (const Launch& launch : survey.launches) {
    for (const Clash& clash : launch.clashes) findings.add(finding_for_clash(launch, clash));
  }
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
    // The fix has to beat the strongest reason that any older copy has.
    const Use& firmest = *std::ranges::max_element(uses, {}, [&](const Use& use) {
      return std::tuple(use.load->version != newer.load->version, use.load->via == Via::package_preload,
                        use.load->via < Via::library_path);
    });
    finding.remedies = {UseCopy{newer.load->path, *firmest.load, firmest.launch}};
    if (firmest.load->via == Via::package_preload) {
      finding.remedies = {Upgrade{firmest.load->path, firmest.load->library, newer.load->version}};
    }
    findings.add(std::move(finding));
  }
}

}  // namespace gpudeps
