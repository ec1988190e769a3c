// Getting a library that is nowhere: as a package pins it, else from conda, else as a wheel in a folder of its own.
#include "fixes/add_library.h"

#include <fmt/format.h>

#include "catalog/wheels.h"
#include "fixes/conda.h"
#include "fixes/loader_variables.h"
#include "fixes/owner.h"
#include "fixes/wheel_installer.h"
#include "fs/paths.h"
#include "packages/installed_package.h"
#include "trace/cuda_major.h"
#include "util/quoting.h"

namespace gpudeps {
namespace {

/// What a name such as libcudnn.so.9 asks for, in a launch.
struct Absent {
  const Library& library;
  /// Nothing where the name does not tell the release's major.
  std::optional<unsigned> major;
  std::optional<unsigned> cuda;
  std::string part;
  /// Such as libcudnn.so, if the name has no number. Wheels have no such link.
  std::string plain_name;

  std::string major_text() const { return major ? std::to_string(*major) : ""; }
};

/// What to install for a requirement on the absent library: its pin, or else any release of the major. Empty for
/// others.
std::string pin_for(const Absent& absent, const Requirement& requirement) {
  const auto cuda = cuda_major_in_name(requirement.name);
  if (library_of_wheel(requirement.name) != &absent.library || (cuda && absent.cuda && cuda != absent.cuda)) return {};
  if (const auto pin = release_of_wheel(requirement.pin))
    return !absent.major || absent.major == (*pin)[0] ? requirement.pin : "";
  const bool takes_any = requirement.specifiers.empty() && !requirement.only_with_extra;
  return takes_any && absent.major ? absent.major_text() + ".*" : "";
}

/// Whether the environment has a wheel of the library that a package requires at the release that it has.
bool has_required_wheel(WheelIndex& wheels, const Library& library) {
  return std::ranges::any_of(wheels.dependencies(), [&](const Dependency& dependency) {
    const Distribution* installed = dependency.on.only_with_extra ? nullptr : wheels.find(dependency.on.name);
    return installed != nullptr && !dependency.on.pin.empty() && pin_accepts(dependency.on.pin, installed->version) &&
           library_of_wheel(installed->name) == &library;
  });
}

/// The pin of the package that fails, or of one that it requires, as PyTorch does cuda-toolkit. Such a package looks in
/// the wheel by itself.
Fix install_as_pinned(const Machine& machine, const PythonEnvironment& environment, const AddLibrary& remedy,
                      const Absent& absent) {
  WheelIndex& wheels = environment.wheels();
  if (has_required_wheel(wheels, absent.library)) return {};
  std::vector<const Distribution*> users{wheels.owner_of(remedy.needer), wheels.find(remedy.launch->subject)};
  for (const BuiltWith& built : remedy.launch->built_with) {
    const auto user = std::ranges::find(wheels.all(), parent_of(built.source), &Distribution::info_folder);
    if (user != wheels.all().end()) users.push_back(&*user);
  }
  for (const Dependency& dependency : wheels.dependencies()) {
    if (dependency.on.name == "cuda-toolkit" && contains(users, dependency.of))
      users.push_back(wheels.find("cuda-toolkit"));
  }
  for (const Dependency& dependency : wheels.dependencies()) {
    const std::string pin = contains(users, dependency.of) ? pin_for(absent, dependency.on) : "";
    if (pin.empty()) continue;
    const Distribution* installed = wheels.find(dependency.on.name);
    if (installed != nullptr && (dependency.on.pin.empty() || pin_accepts(pin, installed->version))) continue;
    return wheel_installer(machine, environment, dependency.of)->install({dependency.on.name, pin});
  }
  return {};
}

/// cuda-pathfinder looks in the wheels first. On the loader's path it would take any later major instead.
Fix install_for_pathfinder(const Machine& machine, const PythonEnvironment& python, const Launch& launch,
                           const Absent& absent) {
  const auto is_the_launchs = [&](const Dependency& one) {
    return launch.package.distribution && launch.package.distribution->name == one.of->name;
  };
  const auto holds_it = [&](const Distribution& one) { return library_of_wheel(one.name) == &absent.library; };
  if (!absent.major || python.is_conda || std::ranges::any_of(python.wheels().all(), holds_it) ||
      std::ranges::none_of(python.wheels().requirements_on("cuda-pathfinder"), is_the_launchs)) {
    return {};
  }
  const auto wheel = wheel_for(absent.library, VersionRequest::for_major(*absent.major), absent.cuda, absent.part);
  if (!wheel) return {};
  return wheel_installer(machine, python, nullptr)
      ->install_with_dependencies({*wheel + "==" + absent.major_text() + ".*"}, {});
}

/// The CUDA major whose toolkit has the library under this name; nothing for a library that is released by itself.
std::optional<unsigned> toolkit_of(const Absent& absent) {
  if (absent.library.has_module || !absent.major) return std::nullopt;
  const auto wheel = wheel_for(absent.library, VersionRequest::for_major(*absent.major), absent.cuda.value_or(12));
  return wheel ? cuda_major_in_name(*wheel) : absent.cuda;
}

Fix install_with_conda(const Machine& machine, const PythonEnvironment& python, const Absent& absent) {
  const std::string folder = join_path(python.prefix, "lib");
  // It would replace another major that something may need.
  if (!python.is_conda || absent.library.conda_package.empty() ||
      !names_in(folder, file_stem(absent.library) + ".so").empty()) {
    return {};
  }
  Strings specs{std::string(absent.library.conda_package) + (absent.major ? "=" + absent.major_text() : "")};
  // Before CUDA 12, the toolkit's libraries are one package.
  if (const auto cuda = toolkit_of(absent); cuda && *cuda < 12) {
    specs = {"cudatoolkit=" + std::to_string(*cuda)};
  } else if (absent.cuda && names_in(python.prefix + "/conda-meta", "cuda-version-").empty()) {
    specs.push_back("cuda-version=" + std::to_string(*absent.cuda));
  }
  return then(conda_install(machine, python.prefix, specs, "libgcc"), put_on_library_path({folder}));
}

std::string folder_in_wheel(const Library& library, const std::string& wheel, unsigned cuda) {
  const std::string suffix = "cu" + std::to_string(cuda);
  // TensorRT's wheels hold their files in a folder of their own name.
  if (std::string own = replace_all(replace_all(wheel, "-" + suffix, ""), "-", "_"); own.ends_with("_libs")) return own;
  const std::string first(has(wheel, suffix) ? library.wheel_dirs.front() : "nvidia/cu1?");
  return replace_all(first, "cu1?", suffix) + "/lib";
}

Fix install_apart(const Machine& machine, const PythonEnvironment& python, const Absent& absent) {
  // Where nothing tells, CUDA 12 runs on more drivers than a later major.
  const auto request = absent.major ? VersionRequest::for_major(*absent.major) : VersionRequest{};
  const auto wheel = wheel_for(absent.library, request, absent.cuda.value_or(12), absent.part);
  if (!wheel) return {};
  const unsigned cuda =
      cuda_major_in_name(*wheel).value_or(std::max(absent.library.wheel_unsuffixed_from, absent.cuda.value_or(0)));
  if (absent.cuda && absent.cuda != cuda) return {};
  const bool is_own = (python.is_venv || python.is_conda) && may_write(python.prefix);
  const std::string base = is_own ? python.prefix : join_path(machine.get("HOME"), ".local");
  const std::string folder = fmt::format("{}/opt/{}{}", base, absent.library.name, absent.major_text());
  const std::string requirement = absent.major ? *wheel + "==" + absent.major_text() + ".*" : *wheel;
  const std::string libraries = join_path(folder, folder_in_wheel(absent.library, *wheel, cuda));
  Fix install = wheel_installer(machine, python, nullptr)->install_apart(requirement, folder);
  if (!absent.plain_name.empty()) {
    const std::string link = shell_word(join_path(libraries, absent.plain_name));
    install = then(install, command(fmt::format("ln -sf {0}.[0-9]* {0}", link)));
  }
  return then(install, put_on_library_path({libraries}));
}

Absent absent_library(const AddLibrary& remedy) {
  Absent absent{.library = *remedy.library, .cuda = cuda_major_of(*remedy.launch)};
  const auto name = parse_library_name(remedy.name);
  if (!name) return absent;
  absent.part = name->part;
  if (!name->suffix) absent.plain_name = name_of(remedy.name);
  if (!absent.library.soname_major.empty()) return absent;
  absent.major = name->major();
  for (const BuiltWith& built : remedy.launch->built_with) {
    if (!absent.major && built.library == remedy.library) absent.major = built.version[0];
  }
  return absent;
}

}  // namespace

Fix fix_for(Environments& environments, const AddLibrary& remedy) {
  const Library& library = *remedy.library;
  const Absent absent = absent_library(remedy);
  PythonEnvironment none;
  PythonEnvironment* environment =
      remedy.launch->environment.empty() ? environments.active() : &environments.at(remedy.launch->environment);
  if (environment == nullptr) environment = &none;

  const Machine& machine = environments.machine;
  Fix fix = install_as_pinned(machine, *environment, remedy, absent);
  if (fix.text.empty()) fix = install_for_pathfinder(machine, *environment, *remedy.launch, absent);
  if (fix.text.empty()) fix = install_with_conda(machine, *environment, absent);
  if (fix.text.empty()) fix = install_apart(machine, *environment, absent);
  if (!fix.text.empty()) return fix;
  return advice(fmt::format("install {}{}{} from {} or your distribution, and put its folder on LD_LIBRARY_PATH",
                            library.title, absent.major ? " " + absent.major_text() : "",
                            absent.cuda && library.has_module ? fmt::format(" for CUDA {}", *absent.cuda) : "",
                            is_for_cuda(library) ? "NVIDIA" : "ROCm"));
}

Fix fix_for(Environments& environments, const AddRuntime& remedy) {
  const std::string name = name_of(remedy.provider);
  const PythonEnvironment* environment = environments.holding(remedy.needer);
  if (environment == nullptr || !environment->is_conda || !name.starts_with("libstdc++")) {
    return advice(fmt::format("install a newer {}, or a build of {} for this system", name, name_of(remedy.needer)));
  }
  const std::string& prefix = environment->prefix;
  const std::string own = join_path(prefix, "lib/" + name);
  const Fix install = is_file(own) ? owner_of(environments, own)->upgrade({own})
                                   : conda_install(environments.machine, prefix, {"libstdcxx"}, "libgcc");
  const bool will_load = same_file(own, remedy.provider) || (!is_file(own) && is_below(remedy.needer, parent_of(own)));
  return will_load ? install : then(install, preload(environments.machine, {own}));
}

}  // namespace gpudeps
