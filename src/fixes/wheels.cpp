#include "fixes/wheels.h"

#include <fmt/format.h>

#include "fixes/owner.h"
#include "fixes/wheel_installer.h"
#include "fs/paths.h"
#include "packages/installed_package.h"
#include "util/quoting.h"

namespace gpudeps {
namespace {

/// A wheel in a folder that one environment's installer manages.
struct InstalledWheel {
  PythonEnvironment* environment;
  const Distribution* wheel;
};

std::optional<InstalledWheel> wheel_holding(Environments& environments, const std::string& path) {
  PythonEnvironment* environment = environments.holding(path);
  const Distribution* wheel = environment == nullptr ? nullptr : environment->wheels().owner_of(path);
  if (wheel == nullptr || !contains(environment->site_folders, wheel->site())) return std::nullopt;
  // Other package managers ship the record of the wheel that they built from.
  const bool is_repackaged = contains(Strings{"conda", "rpm", "debian", "dpkg"}, wheel->installer()) ||
                             wheel->site().ends_with("/lib/python3/dist-packages");
  return is_repackaged ? std::nullopt : std::optional(InstalledWheel{environment, wheel});
}

Fix reinstall_wheel(const WheelInstaller& installer, const Distribution& wheel, const std::string& file) {
  const auto source = wheel.direct_source();
  if (!source) return installer.reinstall({wheel.name, wheel.version, file});
  const bool is_at_hand = source->is_archive && (source->path.empty() || is_file(source->path));
  const auto kind = is_at_hand ? WheelSource::Kind::file : WheelSource::Kind::other;
  return installer.reinstall({wheel.name, wheel.version, file, {kind, source->url}});
}

class WheelOwner : public Owner {
 public:
  WheelOwner(const Machine& machine, InstalledWheel installed, std::string file)
      : wheels_(installed.environment->wheels()),
        wheel_(*installed.wheel),
        installer_(wheel_installer(machine, *installed.environment, installed.wheel)),
        file_(std::move(file)) {}

  Fix repair() const override { return reinstall_wheel(*installer_, wheel_, file_); }

  Fix upgrade(const Upgrade& wanted) const override {
    const auto installed = release_of_wheel(wheel_.version);
    if (wanted.library == nullptr || library_of_wheel(wheel_.name) != wanted.library || !installed) {
      return advice(
          fmt::format("{} {} carries this file, which cannot be replaced alone: use a release of {} that has "
                      "{}, or build what needs it against this one",
                      wheel_.name, wheel_.version, wheel_.name, later_release(wanted)));
    }
    WantedWheel later{wheel_.name, wanted.release ? wanted.release->text() + ".*" : "", wheel_.version,
                      (*installed)[0] + 1};
    std::optional<Version> best;
    for (const Dependency& dependency : wheels_.dependencies()) {
      const auto pin = release_of_wheel(dependency.on.pin);
      if (dependency.on.name != wheel_.name || pin <= std::max(installed, best) || pin < wanted.release) continue;
      if ((*pin)[0] != (*installed)[0]) continue;
      best = pin;
      later.pin = dependency.on.pin;
    }
    return installer_->install(later);
  }

 private:
  WheelIndex& wheels_;
  const Distribution& wheel_;
  std::unique_ptr<WheelInstaller> installer_;
  std::string file_;
};

/// The source tree in which an extension was built in place.
std::optional<std::string> project_around(const std::string& path) {
  if (site_folder_holding(path)) return std::nullopt;
  for (std::string folder = parent_of(path); folder.size() > 1; folder = parent_of(folder)) {
    if (is_file(folder + "/setup.py") || is_file(folder + "/pyproject.toml")) return folder;
  }
  return std::nullopt;
}

std::string public_version(const Distribution& wheel) { return split(wheel.version, "+")[0]; }

bool is_numbered_alike(const Distribution& extension, const Distribution& framework) {
  return std::ranges::any_of(known_packages(), [&](const Package& row) {
    return matches_any(row.distributions, framework.name) && matches_any(row.numbered_alike, extension.name);
  });
}

/// The release of `extension` to install, if its pin or its number shows that it is for another release of a framework.
std::optional<WantedWheel> matching_release(const WheelIndex& wheels, const Distribution& extension) {
  WantedWheel wanted{.name = extension.name, .installed = extension.version};
  for (const Requirement& requirement : extension.requirements()) {
    const Distribution* framework = wheels.find(requirement.name);
    const auto is_it = [&](const Package& row) { return matches_any(row.distributions, requirement.name); };
    if (framework == nullptr || requirement.pin.empty() || pin_accepts(requirement.pin, framework->version) ||
        std::ranges::none_of(known_packages(), is_it)) {
      continue;
    }
    wanted.to_match = framework;
    if (release_of_wheel(requirement.pin) > release_of_wheel(framework->version))
      wanted.ceiling = "<" + public_version(extension);
    break;
  }
  for (const Distribution& framework : wheels.all()) {
    if (!is_numbered_alike(extension, framework)) continue;
    if (release_of_wheel(extension.version) > release_of_wheel(framework.version)) wanted.to_match = &framework;
    wanted.ceiling = "<=" + public_version(framework);
  }
  return wanted.to_match == nullptr ? std::nullopt : std::optional(wanted);
}

}  // namespace

std::unique_ptr<Owner> wheel_owner(Environments& environments, const std::string& path) {
  const auto installed = wheel_holding(environments, path);
  return installed ? std::make_unique<WheelOwner>(environments.machine, *installed, path) : nullptr;
}

Fix fix_for(Environments& environments, const MatchFramework& remedy) {
  const auto extension = wheel_holding(environments, remedy.extension);
  if (extension) {
    const Distribution& wheel = *extension->wheel;
    if (const auto wanted = matching_release(extension->environment->wheels(), wheel)) {
      return wheel_installer(environments.machine, *extension->environment, &wheel)->install(*wanted);
    }
  }
  if (const auto project = project_around(remedy.extension)) {
    return advice(
        fmt::format("{} was built in place: remove the project's build folder, and run: pip install "
                    "--no-build-isolation --no-deps -e {}",
                    name_of(remedy.extension), shell_word(*project)));
  }
  if (remedy.framework.empty()) return {};
  PythonEnvironment* environment = environments.holding(remedy.framework);
  const Distribution* framework = environment == nullptr ? nullptr : environment->wheels().owner_of(remedy.framework);
  return advice(fmt::format("build {} again against {}, or install a build of it that was made for that",
                            extension ? extension->wheel->name : remedy.extension,
                            framework == nullptr ? remedy.framework : framework->name + " " + framework->version));
}

Fix fix_for(Environments& environments, const InstallRequirement& remedy) {
  return wheel_installer(environments.machine, environments.at(remedy.environment), nullptr)
      ->install_with_dependencies(remedy.texts, {});
}

Fix fix_for(Environments& environments, const RemoveWheel& remedy) {
  const auto installed = wheel_holding(environments, remedy.path);
  if (!installed) return {};
  PythonEnvironment& environment = *installed->environment;
  const std::string& name = installed->wheel->name;
  if (library_of_wheel(name) == nullptr || !environment.wheels().requirements_on(name).empty() ||
      !is_file(join_path(environment.prefix, "lib/" + name_of(remedy.path)))) {
    return {};
  }
  return wheel_installer(environments.machine, environment, installed->wheel)->uninstall({name});
}

Fix fix_for(Environments& environments, const KeepWheel& remedy) {
  const auto kept = std::ranges::find(remedy.claimants, remedy.name, &Distribution::name);
  const Distribution& witness = kept == remedy.claimants.end() ? remedy.claimants.front() : *kept;
  const PythonEnvironment* environment = environments.holding(remedy.path);
  if (environment == nullptr || !contains(environment->site_folders, witness.site())) {
    return advice(fmt::format("empty {}, and install its packages again with {} {} as the only wheel that has {}",
                              witness.site(), remedy.name, remedy.version, name_of(remedy.path)));
  }
  const auto installer = wheel_installer(environments.machine, *environment, &witness);

  // An installer removes one record of a name at a time, and installing that name removes one more.
  std::map<std::string, int> records{{remedy.name, -1}};
  for (const Distribution& claimant : remedy.claimants) ++records[claimant.name];
  Fix fix;
  while (true) {
    Strings names;
    for (auto& [name, count] : records) {
      if (count-- > 0) names.push_back(name);
    }
    if (names.empty()) break;
    fix = then(fix, installer->uninstall(names));
  }
  const auto same = std::ranges::find_if(remedy.claimants, [&](const Distribution& claimant) {
    return claimant.name == remedy.name && pin_accepts(remedy.version, claimant.version);
  });
  return then(fix, same == remedy.claimants.end() ? installer->install({remedy.name, remedy.version})
                                                  : reinstall_wheel(*installer, *same, remedy.path));
}

}  // namespace gpudeps
