#include "plan/interpreter.h"

#include "fs/paths.h"

namespace gpudeps {
namespace {

Process start_interpreter(Host& host, const PythonEnvironment& environment) {
  const Binary* file = host.files.at(environment.interpreter);
  if (file != nullptr && !file->dynamic().interpreter.empty()) return {host, environment.interpreter};
  // Extensions count on the libm that every Python links.
  Process stand_in(host, system_cpu());
  if (stand_in.locate("libm.so.6", 0)) stand_in.open("libm.so.6", 0, true);
  return stand_in;
}

}  // namespace

Interpreter::Interpreter(Host& host, PythonEnvironment environment)
    : environment_(std::move(environment)),
      packages_(environment_),
      files_(environment_),
      started_(start_interpreter(host, environment_)) {}

const std::vector<WheelConflict>& Interpreter::wheel_conflicts() {
  if (!wheel_conflicts_) wheel_conflicts_ = find_wheel_conflicts(started_.host().files, environment_);
  return *wheel_conflicts_;
}

std::vector<PackageFile> Interpreter::standard_modules() const {
  const std::string base = parent_of(parent_of(started_.objects().front().path));
  const Strings folders = glob_below(base, "lib*/python" + environment_.python + "/lib-dynload");
  if (!base.starts_with('/') || folders.empty()) return {};
  return shared_objects_at(environment_, "", folders.front());
}

bool Interpreter::defines(const Import& symbol) {
  const auto [slot, is_new] = defined_.try_emplace(symbol.name);
  if (is_new) {
    slot->second = std::ranges::any_of(files_.all(), [&](const PackageFile& file) {
      Binary* binary = started_.host().files.at(file.path);
      return binary != nullptr && binary->exports(symbol);
    });
  }
  return slot->second;
}

const std::vector<Requirement>& Interpreter::requirements_of(const InstalledPackage& package) {
  const auto [slot, is_new] = requirements_.try_emplace(package.distribution ? package.distribution->info_folder : "");
  if (is_new && package.distribution) {
    slot->second = package.distribution->requirements();
    std::erase_if(slot->second, [](const Requirement& requirement) { return requirement.only_with_extra; });
  }
  return slot->second;
}

bool Interpreter::requires_a_wheel_of(const InstalledPackage& package, const std::string& name) {
  return std::ranges::any_of(requirements_of(package),
                             [&](const Requirement& requirement) { return is_named_for(requirement.name, name); });
}

std::optional<Requirement> Interpreter::absent_requirement(const InstalledPackage& package, const std::string& needer,
                                                           const std::string& name) {
  // A known package looks in the wheels of its extras by itself, unless its file advises otherwise.
  const bool takes_extras = package.known != nullptr && package.known->advice.empty();
  const Distribution* owner = wheels().owner_of(needer);
  if (owner == nullptr && package.distribution) owner = &*package.distribution;
  if (owner == nullptr) return std::nullopt;
  for (const Requirement& requirement : owner->requirements()) {
    if (is_named_for(requirement.name, name) && wheels().find(requirement.name) == nullptr &&
        (takes_extras || !requirement.only_with_extra)) {
      return requirement;
    }
  }
  return std::nullopt;
}

std::string Interpreter::deleted_from(const Strings& folders, const std::string& name) {
  for (const std::string& folder : folders) {
    std::string path = normal_path(join_path(folder, name));
    const bool may_be_a_wheels = is_below(path, environment_.prefix) || site_folder_holding(path);
    if (may_be_a_wheels && !is_present(path) && !denied_at(path) && wheels().owner_of(path) != nullptr) return path;
  }
  return {};
}

Strings Interpreter::other_majors_of(const std::string& name) {
  const auto wanted = parse_library_name(name);
  if (!wanted) return {};
  const Strings copies = files_.starting_with(file_stem(*wanted->library, wanted->part) + ".so.");
  const auto is_this_major = [&](const std::string& path) { return name_of(path).starts_with(name); };
  return std::ranges::any_of(copies, is_this_major) ? Strings{} : copies;
}

}  // namespace gpudeps
