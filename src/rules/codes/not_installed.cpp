#include "rules/barriers.h"
#include "rules/rocm.h"
#include "rules/rule.h"

namespace gpudeps::not_installed {
namespace {

constexpr std::string_view manual =
    R"(No copy of a needed library was found. The message says which other majors were. All that is absent of
ROCm is one finding, which names the release to install.

The driver's library is only a note on a machine with no GPU, though a program that links it will not start there. An
absent Python package that an import requires is a note too, and makes the verdict unknown.)";

/// The files of the same library that will not do.
Strings other_copies(Facts& facts, const Failure& failure) {
  const Launch& launch = *failure.launch;
  Strings paths;
  if (!launch.environment.empty())
    paths = facts.survey.interpreter(launch.environment).other_majors_of(failure.load.name);
  if (!paths.empty() || failure.load.library == nullptr || !failure.load.library->has_module) return paths;
  for (const Install& install : facts.copies.installs()) {
    if (install.library == failure.load.library) paths.push_back(install.file);
  }
  return paths;
}

/// The names to install together with that of `failure`. Those that may never be asked for stand alone.
Strings absent_with(const Facts& facts, const Failure& failure) {
  Strings names{failure.load.name};
  for (const Failure& other : failure.stakes.is_sure() ? std::span(facts.failures) : std::span<const Failure>()) {
    if (other.kind == FaultKind::not_found && other.stakes.is_sure() && !other.is_off_the_path())
      add_once(names, other.load.name);
  }
  return names;
}

/// That of the failure, and those of its launch that are as sure to be missed.
Strings absent_requirements(const Facts& facts, const Failure& failure) {
  std::set<std::string> texts;
  for (const Failure& other : failure.absent_requirement ? std::span(facts.failures) : std::span<const Failure>()) {
    if (other.launch == failure.launch && other.absent_requirement && other.stakes.reach <= failure.stakes.reach)
      texts.insert(other.absent_requirement->name + other.absent_requirement->specifiers);
  }
  return {texts.begin(), texts.end()};
}

void blame_build(const Failure& failure, Finding& finding) {
  const Launch& launch = *failure.launch;
  finding.message = fmt::format("{} needs {}, but {} is for CUDA {}", launch.title(), failure.load.name,
                                failure.framework, *failure.frameworks_cuda);
  if (!failure.broken_pin.empty()) finding.message += "; " + failure.broken_pin;
  finding.brief = "it is for another CUDA than " + failure.framework;
  finding.cause = build_key(launch, launch.subject);
  finding.culprit = {"", {finding.cause}};
  const std::string name = launch.package.distribution ? launch.package.distribution->name : launch.subject;
  finding.remedies = {MatchFramework{failure.needer, ""},
                      Advice{fmt::format("install the build of {} for CUDA {}, or build it with that toolkit", name,
                                         *failure.frameworks_cuda)}};
}

Remedies ways_to_install(Facts& facts, const Failure& failure) {
  const Launch& launch = *failure.launch;
  const Load& load = failure.load;
  Remedies remedies;
  // One pinned GPU library is installed alone, and from where a lock file says.
  const Strings required = absent_requirements(facts, failure);
  if (required.size() > 1 ||
      (!required.empty() && (load.library == nullptr || failure.absent_requirement->pin.empty())))
    remedies.emplace_back(InstallRequirement{launch.environment, required});
  if (load.library == nullptr) remedies.emplace_back(InstallSystemLibraries{absent_with(facts, failure)});
  if (load.library != nullptr) remedies.emplace_back(AddLibrary{load.library, load.name, failure.needer, &launch});
  if (!failure.better_copy.empty()) remedies.emplace_back(UseCopy{failure.better_copy, load, &launch});
  remedies.emplace_back(
      Advice{"install the package that provides " + load.name + ", and put its folder on LD_LIBRARY_PATH"});
  return remedies;
}

void check_absence(Facts& facts, const Failure& failure, Findings& findings) {
  const Launch& launch = *failure.launch;
  const Load& load = failure.load;
  const Strings others = failure.better_copy.empty() ? other_copies(facts, failure) : Strings{};
  Strings titles;
  for (const std::string& path : others) {
    const auto& version = facts.host.files.release_of(path).version;
    const char* remark = facts.copies.is_for_another_cuda(launch, path) ? " for another CUDA major" : "";
    add_once(titles, version ? title_of(*load.library, version) + remark : name_of(path));
  }
  std::string rest = failure.better_copy.empty() ? ", which is not installed" : ", which the environment lacks";
  if (!titles.empty()) rest += "; there is only " + some_of(titles);
  // A broken pin is the cause only where the framework came with another major.
  const bool is_for_another_framework =
      !others.empty() && is_below(others.front(), launch.environment) && !launch.environment.empty();
  if (is_for_another_framework && !failure.broken_pin.empty()) rest += "; " + failure.broken_pin;

  const auto name = parse_library_name(load.name);
  Finding finding = finding_for_absence(
      failure, name && name->suffix ? fmt::format("{} {}", name->library->name, *name->major()) : load.name, rest);
  for (const std::string& path : others) finding.details.push_back(file_detail(facts, "installed", path));
  if (is_for_another_framework) finding.remedies.emplace_back(MatchFramework{failure.needer, ""});
  if (!failure.deleted_file.empty()) {
    finding.details.push_back({"missing", failure.deleted_file, "", "its wheel counts as installed"});
    finding.remedies.emplace_back(Repair{failure.deleted_file});
  }
  append(finding.remedies, ways_to_install(facts, failure));
  if (failure.frameworks_cuda) blame_build(failure, finding);
  if (is_rocms(load) && failure.deleted_file.empty()) blame_rocm(facts, failure, finding);
  // A library for another maker's GPUs would not help.
  const bool is_nvidias = !is_rocms(load) && load.library != nullptr;
  if (launch.is_for(is_nvidias) && (is_nvidias || is_rocms(load)) && facts.target.has_only_others(is_nvidias)) {
    const Finding build = finding_for_build(facts, launch, launch.subject, !is_nvidias);
    finding.remedies = build.remedies;
    append(finding.culprit.keys, build.culprit.keys);
  }
  findings.add(std::move(finding));
}

/// The trace takes the driver as present, since the machine that is meant may have one.
void check_driver(Facts& facts, const Launch& launch, const Load& load, Findings& findings) {
  if (!load.path.empty() || load.needed_by.empty() || load.met_a_bad_file() || facts.target.is_described()) return;
  const bool has_gpu = facts.target.has_card(true);
  if (!has_gpu && load.stakes != Stakes{}) return;
  const auto barrier = finding_for_barrier(facts, launch);
  findings.add(
      {.launch = &launch,
       .stakes = load.stakes.then(has_gpu ? Loss::start : Loss::nothing),
       .cause = "driver",
       .message = fmt::format("{} needs {}, which comes with NVIDIA's driver; {}", name_of(load.needed_by), load.name,
                              has_gpu ? "this machine has a GPU, but the loader will not find it"
                                      : "this machine has neither that nor a GPU, so it cannot load here"),
       .details = {{"needed by", load.needed_by}},
       .remedies = barrier && !barrier->remedies.empty()
                       ? barrier->remedies
                       : Remedies{Advice{
                             "install NVIDIA's driver, or start the container with the host's: --gpus all, or --nv"}},
       .culprit = {"", {absence_key(driver_library)}},
       .brief = "it needs NVIDIA's driver",
       .affects = {{&launch, load.stakes}}});
}

void check(Facts& facts, Findings& findings) {
  for (const Failure& failure : facts.failures) {
    if (failure.kind == FaultKind::not_found && !failure.is_a_hole && !failure.is_off_the_path()) {
      check_absence(facts, failure, findings);
    }
  }
  for (const Launch& launch : facts.launches) {
    for (const DriverLoad& driver : launch.drivers) check_driver(facts, launch, driver.load, findings);
    for (const Requirement& requirement : launch.unmet_requirements) {
      if (facts.survey.interpreter(launch.environment).wheels().find(requirement.name) != nullptr) continue;
      Finding finding = finding_for_requirement(facts, launch, requirement, ", which is not installed");
      finding.brief = requirement.name + " is not installed";
      findings.add(std::move(finding));
    }
  }
}

}  // namespace

extern const Rule rule{"not-installed", {Reach::always, Loss::start}, "a library is not installed", manual, check};

}  // namespace gpudeps::not_installed
