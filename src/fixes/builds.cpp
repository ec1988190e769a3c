#include "fixes/builds.h"

#include <fmt/format.h>

#include "fixes/conda.h"
#include "fixes/wheel_installer.h"
#include "target/driver_floors.h"

namespace gpudeps {
namespace {

std::string without_local_part(const std::string& version) { return split(version, "+")[0]; }

bool suits_the_machine(const Offer& offer, const InstallBuild& wanted) {
  // The offers were read for x86-64.
  if (offer.platform != wanted.platform || (offer.advice.empty() && wanted.cpu.machine != EM_X86_64)) return false;
  if (wanted.gpus.empty() && (!offer.sass.empty() || !offer.gfx.empty())) return false;
  if (offer.cuda && wanted.driver && is_older(*wanted.driver, driver_for_cuda(*offer.cuda))) return false;
  if (offer.platform == Platform::rocm) {
    const auto is_listed = [&](const Gpu& gpu) { return contains(offer.gfx, gpu.first_of_its_set().processor()); };
    // Without a list, nothing says that it has more code than another build for ROCm.
    return offer.gfx.empty() ? wanted.installed.platform != Platform::rocm
                             : std::ranges::all_of(wanted.gpus, is_listed);
  }
  DeviceCode code;
  for (const unsigned sm : offer.sass) code.cuda.sass.insert({sm});
  return offer.sass.empty() ||
         std::ranges::all_of(wanted.gpus, [&](const Gpu& gpu) { return gpu.can_run(code, offer.cuda); });
}

bool is_installed_already(const Offer& offer, const InstallBuild& wanted) {
  const auto& version = wanted.installed.version;
  if (wanted.installed.platform != offer.platform) return false;
  return !offer.cuda || !version || version->agrees_with(offer.cuda->first(offer.tag.empty() ? 1 : 2));
}

/// The installed release with its companions, then the later ones, then the earlier ones.
std::vector<OtherRelease> releases_to_try(const PythonEnvironment& python, const InstalledPackage& package) {
  OtherRelease own{without_local_part(package.version)};
  std::vector<OtherRelease> later;
  std::vector<OtherRelease> earlier;
  for (const OtherRelease& release : package.known->other_releases) {
    for (const auto& [name, version] : release.companions) {
      const Distribution* companion = python.wheels().find(name);
      if (companion == nullptr) continue;
      const auto refuses_it = [&](const Requirement& requirement) {
        return requirement.name == package.name && !requirement.accepts(own.version);
      };
      // One that was built for another release is left for the installer to choose.
      const bool fits = std::ranges::none_of(companion->requirements(), refuses_it);
      own.companions[name] = fits ? without_local_part(companion->version) : "";
    }
    const auto number = release_of_wheel(release.version);
    if (!release.pythons.holds(Version::parse(python.python).value_or(Version{0})) ||
        number->first(2) == package.release().first(2))
      continue;
    (number > package.release() ? later : earlier).push_back(release);
  }
  later.insert(later.begin(), own);
  later.insert(later.end(), earlier.rbegin(), earlier.rend());
  return later;
}

std::string filled(const std::string& text, const std::string& version) {
  return replace_all(replace_all(text, "{version}", version), "{minor}", release_of_wheel(version)->first(2).text());
}

/// An installed release satisfies `==V` whatever its build, so the tag is named too.
Strings requirements_for(const PythonEnvironment& python, const InstalledPackage& package, const Offer& offer,
                         const OtherRelease& release) {
  if (offer.tag.empty()) return {filled(offer.requirement, release.version)};
  Strings requirements{package.known->distributions.front() + "==" + release.version + "+" + offer.tag};
  for (const auto& [name, version] : release.companions) {
    if (python.wheels().find(name) != nullptr)
      requirements.push_back(version.empty() ? name : fmt::format("{}=={}+{}", name, version, offer.tag));
  }
  return requirements;
}

Fix install_wheels(Environments& environments, const InstallBuild& wanted, const Offer& offer,
                   const OtherRelease& release) {
  if (!offer.advice.empty()) return advice(filled(offer.advice, release.version));
  const PythonEnvironment& python = environments.at(wanted.environment);
  const InstalledPackage& package = wanted.package;
  const auto installer =
      wheel_installer(environments.machine, python, package.distribution ? &*package.distribution : nullptr);
  Strings rivals;
  for (const Distribution& one : python.wheels().all()) {
    if (matches_any(offer.replaces, one.name)) add_once(rivals, one.name);
  }
  const WheelSource source =
      offer.tag.empty() ? WheelSource{} : WheelSource{WheelSource::Kind::index, package.known->index + offer.tag};
  Fix fix = then(rivals.empty() ? Fix{} : installer->uninstall(rivals),
                 installer->install_with_dependencies(requirements_for(python, package, offer, release), source));
  for (const Dependency& dependency : python.wheels().requirements_on(package.known->distributions.front())) {
    if (release.companions.contains(dependency.of->name) || dependency.on.accepts(release.version)) continue;
    return only(fmt::format("{} {} requires {}{}. Together with a release of it that takes {}", dependency.of->name,
                            dependency.of->version, dependency.on.name, dependency.on.specifiers, release.version),
                fix);
  }
  return fix;
}

/// conda's solver knows its builds, but takes the one for the CPU unless it sees a driver.
Fix install_conda_build(Environments& environments, const InstallBuild& wanted) {
  const Package& known = *wanted.package.known;
  const bool is_for_cpu = wanted.installed.platform == Platform::cpu;
  if (known.conda_build.empty() || wanted.platform != Platform::cuda || !is_for_cpu) return {};
  if (wanted.driver && is_older(*wanted.driver, driver_for_cuda({12}))) return {};
  return then(command("export CONDA_OVERRIDE_CUDA=12.9"),
              conda_install(environments.machine, wanted.environment, {known.conda_build}, "python"));
}

}  // namespace

Fix fix_for(Environments& environments, const InstallBuild& remedy) {
  const InstalledPackage& package = remedy.package;
  if (package.known == nullptr) return {};
  if (package.distribution && package.distribution->installer() == "conda")
    return install_conda_build(environments, remedy);
  std::vector<Offer> offers = package.known->offers;
  // Where no driver is known, CUDA 12 runs on more of them than a later major.
  if (!remedy.driver)
    std::ranges::stable_partition(offers, [](const Offer& offer) { return offer.cuda < Version{13}; });
  for (const OtherRelease& release : releases_to_try(environments.at(remedy.environment), package)) {
    const bool is_own = release.version == without_local_part(package.version);
    for (const Offer& offer : offers) {
      if (!offer.releases.holds(*release_of_wheel(release.version)) || (is_own && is_installed_already(offer, remedy)))
        continue;
      if (suits_the_machine(offer, remedy)) return install_wheels(environments, remedy, offer, release);
    }
  }
  return {};
}

Fix fix_for(Environments& environments, const InstallCompanion& remedy) {
  const auto& [environment, package, framework, cuda] = remedy;
  if (framework.known == nullptr || !package.distribution || package.distribution->installer() == "conda") return {};
  // A companion's release has the tags of the framework's release that it came with.
  const std::string version = without_local_part(package.version);
  const auto came_with_it = [&](const OtherRelease& release) {
    const auto companion = release.companions.find(remedy.package.name);
    return companion != release.companions.end() && companion->second == version &&
           release_of_wheel(release.version)->first(2) == remedy.framework.release().first(2);
  };
  const Requirement* pin = nullptr;
  const std::vector<Requirement> requirements = package.distribution->requirements();
  for (const Requirement& requirement : requirements) {
    if (requirement.name == framework.name && !requirement.pin.empty()) pin = &requirement;
  }
  if (pin != nullptr ? !pin_accepts(without_local_part(pin->pin), framework.version)
                     : std::ranges::none_of(framework.known->other_releases, came_with_it)) {
    return {};
  }
  for (const Offer& offer : framework.known->offers) {
    if (offer.tag.empty() || offer.cuda != cuda.first(2) || !offer.releases.holds(framework.release())) continue;
    return wheel_installer(environments.machine, environments.at(environment), &*package.distribution)
        ->install({.name = package.distribution->name,
                   .pin = version + "+" + offer.tag,
                   .source = {WheelSource::Kind::index, framework.known->index + offer.tag}});
  }
  return {};
}

}  // namespace gpudeps
