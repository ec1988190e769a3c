#include "rules/rule.h"

#include "resolve/provider.h"

namespace gpudeps {

Strings Finding::paths() const {
  Strings all;
  std::set<std::string_view> seen;
  for (const Detail& detail : details) {
    if (!detail.path.empty() && seen.insert(detail.path).second) all.push_back(detail.path);
  }
  return all;
}

void Findings::add(Finding finding) {
  finding.code = rule_.code;
  finding.stakes = finding.stakes.then(rule_.stakes);
  if (finding.brief.empty()) finding.brief = rule_.brief;
  if (finding.launch != nullptr) finding.affects.emplace(finding.launch, finding.stakes);
  if (!finding.culprit.name.empty()) finding.message.insert(0, finding.culprit.name + ": ");

  const auto [slot, is_new] = by_cause_.try_emplace(finding.cause, all.size());
  const size_t place = slot->second;
  if (is_new) all.emplace_back();
  Finding& known = all[place];
  if (is_new || finding.stakes < known.stakes) {
    for (const Detail& detail : known.details) details_.erase({place, detail.label, detail.path});
    std::swap(known, finding);
    for (const Detail& detail : known.details) details_.emplace(place, detail.label, detail.path);
  }
  for (const Remedy& remedy : finding.remedies) {
    if (std::ranges::count(known.remedies, remedy.index(), &Remedy::index) == 0) known.remedies.push_back(remedy);
  }
  for (const Detail& detail : finding.details) {
    if (details_.emplace(place, detail.label, detail.path).second) known.details.push_back(detail);
  }
  for (const std::string& key : finding.culprit.keys) add_once(known.culprit.keys, key);
  for (const auto& [launch, stakes] : finding.affects) {
    Stakes& gravest = known.affects.try_emplace(launch, stakes).first->second;
    gravest = std::min(gravest, stakes);
  }
}

Finding finding_for(const Failure& failure, std::string cause, std::string message, std::vector<Detail> details) {
  if (!failure.reason.empty()) {
    details.push_back({failure.stakes.is_sure() ? "reason" : "may not run", "", "", std::string(failure.reason)});
  }
  return {failure.launch, failure.stakes, std::move(cause), std::move(message), std::move(details), {},
          failure.culprit};
}

Finding finding_for_file(Facts& facts, const Failure& failure) {
  const Load& load = failure.load;
  const auto name = parse_library_name(failure.file);
  // The files of one download are cut or foreign together.
  const std::string cause = name ? facts.host.real(parent_of(failure.file)) + "/" + std::string(name->library->name)
                                 : facts.host.real(failure.file);
  Finding finding =
      finding_for(failure, cause, name_of(failure.file) + " " + failure.problem, {{"file", failure.file}});
  if (!load.needed_by.empty()) finding.details.push_back({"needed by", load.needed_by});
  if (load.bad_file() != nullptr && !load.refused && load.path != failure.file) {
    finding.message += load.path.empty() ? ", and the loader finds no other" : ", so the loader passes it over";
    if (!load.path.empty()) finding.details.push_back(loads_detail(load));
  }
  if (!failure.better_copy.empty() && !failure.launch->is_install() && load.part.empty()) {
    finding.details.push_back(file_detail(facts, "sound", failure.better_copy));
    finding.remedies = {UseCopy{failure.better_copy, load, failure.launch}};
  }
  return finding;
}

Finding finding_for_absence(const Failure& failure, std::string cause, const std::string& rest) {
  const Load& load = failure.load;
  const std::string& needer = failure.needer.empty() ? failure.launch->subject : failure.needer;
  Finding finding = finding_for(
      failure, std::move(cause),
      fmt::format("{} {} {}{}", name_of(needer), load.needed_by.empty() ? "opens" : "needs", load.name, rest),
      {{"needed by", needer}});
  if (failure.stakes.loss == Loss::gpu && failure.stakes.reach != Reach::guarded)
    finding.message += "; without it " + failure.launch->subject + " cannot use a GPU";
  finding.brief = "the loader will not find " + name_of(load.name);
  for (const FileFault& passed : load.passed_over) {
    finding.details.push_back({"stale", passed.file, "", "in ld.so.cache, but gone"});
  }
  if (!load.searched.empty()) finding.details.push_back({"searched", "", "", join(load.searched, ", ")});
  return finding;
}

Finding finding_for_driver(Facts& facts, const Launch& launch, const DriverLoad& driver,
                           const std::function<bool(const DriverFile&)>& fits) {
  const auto release_of = [](const DriverFile& file) { return file.release ? file.release->text : ""; };
  const Load& load = driver.load;
  Finding finding{
      &launch, load.stakes, load.path, "", {{"loads", load.path, release_of(*driver.file), loads_detail(load).remark}}};
  finding.culprit = culprit_for(facts.survey, {}, load.path, load.via);
  if (const auto better = std::ranges::find_if(driver.hidden, fits); better != driver.hidden.end()) {
    finding.details.push_back({"hides", better->path, release_of(*better)});
    finding.remedies.emplace_back(UseCopy{better->path, load, &launch});
  }
  finding.remedies.emplace_back(DropEntries{{load.path}});
  return finding;
}

Finding finding_for_build(Facts& facts, const Launch& launch, const std::string& subject, bool is_nvidia) {
  Finding finding{&launch, {}, build_key(launch, subject), launch.title()};
  const std::vector<Gpu>& gpus = facts.target.gpus(is_nvidia);
  std::string name = finding.message;
  if (launch.kind == Launch::Kind::package && !has(subject, "/")) {
    const InstalledPackages& packages = facts.survey.interpreter(launch.environment).packages();
    const InstalledPackage package =
        packages.leader_of(subject == launch.subject ? launch.package : packages.find(subject));
    finding.cause = build_key(launch, package.name);
    finding.message = package.title();
    name = package.name;
    finding.remedies = {InstallBuild{launch.environment, package, declared_build(packages, package),
                                     is_nvidia ? Platform::cuda : Platform::rocm, gpus,
                                     is_nvidia ? driver_of(launch, facts.target) : std::nullopt, launch.cpu}};
    // An extension changes with its framework.
    for (const LoadedFile& file :
         package.name == launch.subject ? std::span(launch.files) : std::span<const LoadedFile>()) {
      const bool is_a_frameworks = !file.borrowed_from.empty() && file.borrowed_from != standard_library;
      if (is_a_frameworks) add_once(finding.follows, build_key(launch, file.borrowed_from));
    }
  }
  finding.culprit.keys = {finding.cause};
  finding.remedies.emplace_back(Advice{
      fmt::format("use a build of {} for {}, with code for {}", name, is_nvidia ? "CUDA" : "ROCm", names_of(gpus))});
  return finding;
}

Finding finding_for_requirement(Facts& facts, const Launch& launch, const Requirement& requirement,
                                const std::string& rest) {
  const PythonEnvironment& environment = facts.survey.interpreter(launch.environment).environment();
  const std::string wanted = requirement.name + requirement.specifiers;
  Finding finding{&launch,
                  {},
                  launch.environment + " " + requirement.name,
                  launch.title() + " requires " + wanted + rest,
                  {{"environment", launch.environment}}};
  // Code may add to the import path, and a release may do though it is not declared.
  finding.stakes = finding.affects[&launch] = {Reach::unknown};
  // With the bounds of all its users, an installer breaks none of them.
  Strings bounds;
  for (const Dependency& dependency : environment.wheels().requirements_on(requirement.name)) {
    for (const std::string& bound : words(dependency.on.specifiers, ",")) add_once(bounds, bound);
  }
  if (launch.kind == Launch::Kind::package && !environment.is_conda)
    finding.remedies = {InstallRequirement{launch.environment, {requirement.name + join(bounds, ",")}}};
  finding.remedies.emplace_back(Advice{"install " + wanted + " there, or use an environment that has it"});
  return finding;
}

Upgrade upgrade_of(const Launch& launch, const Load& load) {
  const auto built = std::ranges::find(launch.built_with, load.library, &BuiltWith::library);
  const bool is_later = built != launch.built_with.end() && built->version > load.version;
  return {load.path, load.library, is_later ? std::optional(built->version) : std::nullopt};
}

void offer_copy(Facts& facts, const Load& load, const std::string& better, const std::string& label, Finding& finding) {
  if (better.empty()) return;
  const auto is_it = [&](const Candidate& hidden) { return same_file(hidden.path, better); };
  finding.details.push_back(
      file_detail(facts, label, better,
                  std::ranges::any_of(load.hidden, is_it) ? "later on the search path" : "not on the search path"));
  // An environment's own copy is better replaced than worked around.
  const std::string& environment = finding.launch->environment;
  const bool is_its_own = !environment.empty() && is_below(load.path, environment);
  finding.remedies.insert(is_its_own ? finding.remedies.end() : finding.remedies.begin(),
                          UseCopy{better, load, finding.launch});
}

Detail loads_detail(const Load& load) { return {"loads", load.path, text_or(load.version, ""), via_text(load.via)}; }

Detail file_detail(Facts& facts, std::string label, const std::string& path, std::string remark) {
  const auto version = parse_library_name(path) ? facts.host.files.release_of(path).version : std::nullopt;
  return {std::move(label), path, text_or(version, ""), std::move(remark)};
}

std::string some_symbols(const std::vector<Import>& symbols) {
  const bool are_long = symbols.front().name.starts_with("_Z");
  Strings names;
  for (const Import& symbol : symbols) names.push_back(names.empty() ? demangled(symbol.name) : symbol.name);
  return some_of(names, are_long ? 1 : 4);
}

std::string names_of(const std::vector<Gpu>& gpus) {
  Strings names;
  for (const Gpu& gpu : gpus) names.push_back(gpu.name());
  return names.empty() ? "this GPU" : join(names, " and ");
}

}  // namespace gpudeps
