#include "rules/rocm.h"
#include "rules/rule.h"
#include "trace/cuda_major.h"

namespace gpudeps::cuda_mismatch {
namespace {

constexpr std::string_view manual =
    R"(A program or package will load a library that was built for another CUDA or ROCm major than it
was, or a library of another major than it was built with. That is a warning. It is an error where a package refuses its
framework's CUDA, as torchvision and torchaudio do.

It is no fault if only the minor differs, or if no file or pin tells what it was built for. It is a note where a
package can do without the library and opens it by its plain name.)";

bool is_plain_name_of_a_package(const Launch& launch, const Load& load) {
  return !launch.environment.empty() && load.name.ends_with(".so");
}

Finding finding_for_load(Facts& facts, const Launch& launch, const Load& load, const std::string& message,
                         Detail evidence) {
  Finding finding{&launch,
                  load.stakes.then(Loss::assurance),
                  load.path,
                  launch.title() + " was built " + message,
                  {loads_detail(load), std::move(evidence)}};
  finding.culprit = culprit_for(facts.survey, launch, load.path, load.via);
  if (finding.culprit.name == launch.title()) finding.culprit.name.clear();
  return finding;
}

void check_cuda_major(Facts& facts, const Launch& launch, const Load& load, unsigned wanted, Findings& findings) {
  if (load.platform_major == wanted) return;
  Finding finding = finding_for_load(
      facts, launch, load,
      fmt::format("for {0} {1}, but will load {2}, which is for {0} {3}", is_rocms(load) ? "ROCm" : "CUDA", wanted,
                  title_of(*load.library, load.version), *load.platform_major),
      {"needed by", load.asked_by});
  // A package that can do without a library, and takes whichever has the plain name, may never come to it.
  const bool can_do_without = load.stakes.loss == Loss::call || load.stakes.loss == Loss::feature;
  if (can_do_without && is_plain_name_of_a_package(launch, load)) finding.stakes.reach = Reach::guarded;
  // A variable that puts the wrong copy first is the cause, and no install would beat it.
  const auto may_fit = [&](const Candidate& copy) {
    const auto& cuda = facts.host.files.release_of(copy.path).platform_version;
    return !cuda || (*cuda)[0] == wanted;
  };
  if (std::ranges::any_of(load.hidden, may_fit)) finding.remedies = {DropEntries{{load.path}}};
  if (is_rocms(load)) {
    finding.culprit.keys.emplace_back(rocm_key);
    finding.remedies.emplace_back(how_to_install_rocm(facts, launch, fmt::format("ROCm {}", wanted)));
  } else {
    finding.remedies.emplace_back(AddLibrary{load.library, load.name, load.asked_by, &launch});
  }
  findings.add(std::move(finding));
}

void check_own_major(Facts& facts, const Launch& launch, const BuiltWith& built, Findings& findings) {
  const unsigned wanted = soname_major(*built.library, built.version);
  const Load* other = nullptr;
  for (const Load& load : launch.stack) {
    if (load.library != built.library || !load.part.empty() || !load.version || !load.stakes.is_sure()) continue;
    if (soname_major(*load.library, *load.version) == wanted) return;
    other = &load;
  }
  if (other == nullptr) return;
  Finding finding = finding_for_load(facts, launch, *other,
                                     fmt::format("with {}, but will load {}, which is of another major",
                                                 title_of(*built.library, built.version), other->version->text()),
                                     {"built with", built.source, built.version.text()});
  finding.remedies = {Advice{fmt::format("make {} lead to {} {}, or use a build of {} for the one that is installed",
                                         other->name, built.library->title, wanted, launch.subject)}};
  if (is_plain_name_of_a_package(launch, *other) && !other->beats_library_path()) {
    finding.remedies.emplace_back(AddLibrary{other->library, other->name, other->asked_by, &launch});
  }
  findings.add(std::move(finding));
}

void check_launch(Facts& facts, const Launch& launch, Findings& findings) {
  std::set<std::string> never_loaded;
  for (const Fault& fault : launch.faults) {
    if (fault.kind == FaultKind::not_found && !fault.load.needed_by.empty()) never_loaded.insert(fault.needer);
  }
  const auto own_major = cuda_major_of(launch);
  for (const Load& load : launch.stack) {
    if (!load.platform_major || !load.part.empty() || !load.stakes.is_sure() || load.is_borrowed ||
        never_loaded.contains(load.asked_by))
      continue;
    const bool serves_the_launch = !is_rocms(load) && (load.library->has_module || load.via == Via::package_preload);
    const auto wanted = load.askers_platform_major || !serves_the_launch ? load.askers_platform_major : own_major;
    if (wanted) check_cuda_major(facts, launch, load, *wanted, findings);
  }
  for (const BuiltWith& built : launch.built_with) {
    if (built.library->has_module) check_own_major(facts, launch, built, findings);
  }
}

void check_companion(Facts& facts, const Launch& launch, Findings& findings) {
  const InstalledPackage& package = launch.package;
  const InstalledPackages& packages = facts.survey.interpreter(launch.environment).packages();
  const Build own = declared_build(packages, package);
  const auto& theirs = launch.build.version;
  if (own.platform != Platform::cuda || !launch.is_for(true) || !own.version || !theirs) return;
  const auto refuses = [&](const CudaCheck& test) {
    return test.releases.holds(package.release()) && own.version->first(test.numbers) != theirs->first(test.numbers);
  };
  if (std::ranges::none_of(package.known->cuda_checks, refuses)) return;
  const InstalledPackage leader = packages.leader_of(package);
  const std::string cuda = theirs->first(2).text();
  findings.add({.launch = &launch,
                .cause = package.name,
                .message = fmt::format("{} is for CUDA {}, and refuses {}, which is for CUDA {}", package.title(),
                                       own.version->text(), leader.title(), cuda),
                .remedies = {InstallCompanion{launch.environment, package, leader, *theirs},
                             Advice{fmt::format("install the build of {} for CUDA {}", package.name, cuda)}},
                .culprit = {"", {build_key(launch, launch.subject)}},
                .brief = "it is for another CUDA than " + leader.name});
}

void check(Facts& facts, Findings& findings) {
  for (const Launch& launch : facts.launches) {
    if (launch.package.known != nullptr) check_companion(facts, launch, findings);
    if (!launch.is_install() && !launch.stack.empty()) check_launch(facts, launch, findings);
  }
}

}  // namespace

extern const Rule rule{"cuda-mismatch", {Reach::always, Loss::start}, "", manual, check};

}  // namespace gpudeps::cuda_mismatch
