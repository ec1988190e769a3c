#include "rules/rule.h"

namespace gpudeps::older_than_built {
namespace {

constexpr std::string_view manual =
    R"(The copy that will load is older than the one in the build's record, or than the one that a Python
package was built with. That is a warning. It is an error where the package's own check refuses the copy, as torch does
an earlier minor of cuDNN, and it is also given for any other release that such a check refuses.

A newer one is no fault. A compiled package that is older than its importer requires, such as NumPy, is a note, and
makes the verdict unknown.)";

/// What the package's own check costs, if it turns this copy down.
std::optional<Loss> refusal_of(const Facts& facts, const Launch& launch, const Load& load, const BuiltWith* built) {
  if (launch.package.known == nullptr || !launch.turned_off_by.empty()) return std::nullopt;
  for (const RefusedRelease& refused : launch.package.known->refused_releases) {
    if (refused.library != load.library->name || !facts.host.machine.get(refused.unless).empty()) continue;
    const bool has_range = refused.releases.since || refused.releases.until;
    const bool is_earlier = built != nullptr && load.version->first(2) < built->version.first(2);
    if (has_range ? load.version->size() > 1 && refused.releases.holds(*load.version) : is_earlier) return refused.loss;
  }
  return std::nullopt;
}

bool is_older(const Load& load, const BuiltWith& built) {
  return !built.older_is_fine && *load.version < built.version.first(load.version->size());
}

void check_load(Facts& facts, const Launch& launch, const Load& load, const BuiltWith* built, Findings& findings) {
  const auto refusal = refusal_of(facts, launch, load, built);
  if (built != nullptr && !is_older(load, *built)) built = nullptr;
  if (!refusal && built == nullptr) return;
  Culprit culprit = culprit_for(facts.survey, launch, load.path, load.via);
  if (culprit.name == launch.title()) culprit.name.clear();
  const std::string copy = title_of(*load.library, load.version);
  Finding finding{&launch,
                  load.stakes.then(refusal.value_or(Loss::assurance)),
                  culprit.keys.front(),
                  launch.title() + " will load " + copy,
                  {loads_detail(load)},
                  {upgrade_of(launch, load)},
                  culprit};
  if (built != nullptr) {
    finding.message = fmt::format("{} was built with {}, but will load {}", launch.title(),
                                  title_of(*load.library, built->version), load.version->text());
    finding.details.push_back({"built with", built->source, built->version.text()});
  }
  if (refusal) finding.message += ", which it refuses";
  finding.brief = "it refuses " + copy;
  const auto is_new_enough = [&](Binary& /*copy*/, const std::string& path) {
    const auto& version = facts.host.files.release_of(path).version;
    return built != nullptr ? version >= built->version : version > load.version;
  };
  const Strings chosen = built != nullptr ? Strings{built->file} : Strings{};
  offer_copy(facts, load, facts.copies.find(launch, load, is_new_enough, chosen), "new enough", finding);
  findings.add(std::move(finding));
}

void check_requirement(Facts& facts, const Launch& launch, const Requirement& requirement, Findings& findings) {
  const Distribution* installed = facts.survey.interpreter(launch.environment).wheels().find(requirement.name);
  if (installed == nullptr) return;
  Finding finding =
      finding_for_requirement(facts, launch, requirement, ", but " + installed->version + " is installed");
  finding.brief = "it requires a later " + requirement.name;
  findings.add(std::move(finding));
}

void check(Facts& facts, Findings& findings) {
  for (const Launch& launch : facts.launches) {
    for (const Requirement& requirement : launch.unmet_requirements)
      check_requirement(facts, launch, requirement, findings);
    for (const Load& load : launch.stack) {
      if (!load.part.empty() || !load.version) continue;
      check_load(facts, launch, load, nullptr, findings);
      const auto major = [&](const Version& version) { return soname_major(*load.library, version); };
      for (const BuiltWith& built : launch.built_with) {
        if (built.library == load.library && major(built.version) == major(*load.version))
          check_load(facts, launch, load, &built, findings);
      }
    }
  }
}

}  // namespace

extern const Rule rule{"older-than-built", {Reach::always, Loss::call}, "", manual, check};

}  // namespace gpudeps::older_than_built
