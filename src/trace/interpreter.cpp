#include "trace/interpreter.h"

#include "fs/paths.h"
#include "trace/import_order.h"

namespace gpudeps {
namespace {

Process start_interpreter(Host& host, const PythonEnvironment& environment) {
  const Binary* file = host.files.at(environment.interpreter);
  if (file == nullptr || file->dynamic().interpreter.empty()) return {host, host_cpu()};
  return {host, environment.interpreter};
}

bool is_unknown_release(const InstalledPackage& package) {
  return (package.row == nullptr || package.row_is_for_another_release) &&
         std::ranges::count(known_packages(), package.name, &Package::import_name) != 0;
}

Remark unknown_package(const InstalledPackage& package) {
  const std::string what = is_unknown_release(package) ? "this release of " + package.name : package.name;
  return Remark{"unknown-package",
                "gpudeps does not know how " + what + (package.version.empty() ? "" : " (" + package.version + ")") +
                    " opens its libraries, so " +
                    (package.row == nullptr ? "this is the plain loader's answer for its files"
                                            : "it was judged like the nearest release that it knows")};
}

TracedPackage trace_alone(Interpreter& python, InstalledPackage package, std::vector<PackageFile> files) {
  PackageTrace trace(python, package);
  trace.open_files(files);
  Launch launch = trace.finish();
  if (is_unknown_release(package)) launch.remarks.push_back(unknown_package(package));
  return {std::move(package), std::move(files), trace.copies(), std::move(launch)};
}

}  // namespace

Interpreter::Interpreter(Host& host, PythonEnvironment environment, Thoroughness thoroughness)
    : host_(host),
      environment_(std::move(environment)),
      thoroughness_(thoroughness),
      packages_(environment_),
      files_(environment_),
      started_(start_interpreter(host, environment_)) {}

bool Interpreter::defines(const Import& symbol) {
  const auto [slot, is_new] = defined_.try_emplace(symbol.name);
  if (is_new) {
    slot->second = std::ranges::any_of(files_.all(), [&](const PackageFile& file) {
      Binary* binary = host_.files.at(file.path);
      return binary != nullptr && binary->exports(symbol);
    });
  }
  return slot->second;
}

std::vector<Requirement> Interpreter::requirements_of(const InstalledPackage& package, const std::string& file) {
  const Distribution* distribution = package.distribution ? &*package.distribution : nullptr;
  if (distribution == nullptr && !file.empty()) distribution = wheels().owner_of(file);
  auto all = distribution != nullptr ? distribution->requirements() : std::vector<Requirement>{};
  std::erase_if(all, [](const Requirement& requirement) { return requirement.only_with_extra; });
  return all;
}

std::string Interpreter::deleted_from(const Strings& folders, const std::string& name) {
  for (const std::string& folder : folders) {
    std::string path = normal_path(join_path(folder, name));
    const bool may_be_a_wheels = is_below(path, environment_.prefix) || site_folder_holding(path);
    if (may_be_a_wheels && !is_present(path) && !denied_at(path) && wheels().owner_of(path) != nullptr) return path;
  }
  return {};
}

std::optional<Launch> Interpreter::trace_package(const std::string& name) {
  // Importing torch.distributed imports torch.
  InstalledPackage package = packages_.find(split(name, ".")[0]);
  if (package.row == nullptr) package = packages_.find(name);
  std::vector<PackageFile> files;
  std::vector<Unreadable> unreadable;
  Strings paths = environment_.locate(package.name);
  if (paths.empty()) paths = environment_.locate(lower(package.name));
  for (const std::string& path : paths) append(files, shared_objects_at(package.name, path, &unreadable));
  if (const Distribution* distribution = packages_.distribution(name);
      distribution != nullptr && (paths.empty() || (files.empty() && package.row == nullptr))) {
    files = shared_objects_of(*distribution, environment_);
  } else if (paths.empty() && (package.row == nullptr || !package.distribution)) {
    return std::nullopt;
  }
  PackageTrace trace(*this, package);
  trace.open_files(files);
  if (package.row == nullptr) trace.open_ctypes_names();
  Launch launch = trace.finish();
  launch.unreadable = std::move(unreadable);
  if (package.row == nullptr || package.row_is_for_another_release) launch.remarks.push_back(unknown_package(package));
  if (package.row == nullptr && files.empty()) {
    launch.remarks.push_back(
        {"nothing-to-examine",
         name + " has no shared object of its own; gpudeps doctor examines the packages that it imports"});
  }
  return launch;
}

Launch Interpreter::trace_path(const std::string& path) {
  std::vector<Unreadable> unreadable;
  auto files = is_folder(path) ? shared_objects_at("", path, &unreadable) : std::vector<PackageFile>{{"", path}};
  // Below a folder, the libraries themselves are judged as installs.
  std::erase_if(files, [&](const PackageFile& file) { return file.path != path && parse_library_name(file.path); });
  const std::string name = package_holding(environment_, path);
  std::vector<PackageFile> neighbours;
  for (const std::string& folder : name.empty() ? Strings{} : environment_.locate(name)) {
    append(neighbours, shared_objects_at(name, folder));
  }
  PackageTrace trace(*this, packages_.find(name));
  trace.open_files(files, neighbours);
  Launch launch = trace.finish();
  launch.unreadable = std::move(unreadable);
  launch.subject = path;
  return launch;
}

std::vector<PackageFile> Interpreter::standard_modules() const {
  const std::string base = parent_of(parent_of(started_.objects().front().path));
  const Strings folders = glob_below(base, "lib*/python" + environment_.python + "/lib-dynload");
  if (!base.starts_with('/') || folders.empty()) return {};
  return shared_objects_at("", folders.front());
}

std::vector<Launch> Interpreter::trace_all() {
  std::map<std::string, std::pair<InstalledPackage, std::vector<PackageFile>>> groups;
  std::map<std::string, std::string> group_of;
  for (const PackageFile& file : files_.all()) {
    // These are judged as installs, or by what loads them.
    if (parse_library_name(file.path) || only_holds_files(file.package)) continue;
    const auto [slot, is_new] = group_of.try_emplace(file.package);
    if (is_new) {
      InstalledPackage package = packages_.find(file.package);
      slot->second = package.name;
      groups[slot->second].first = std::move(package);
    }
    groups[slot->second].second.push_back(file);
  }
  std::vector<TracedPackage> traced;
  if (auto modules = standard_modules(); !modules.empty()) {
    traced.push_back(trace_alone(*this, {std::string(standard_library)}, std::move(modules)));
    // Distributions leave out what tkinter and the like need, and that is not worth a note.
    std::erase_if(traced.back().launch.faults, [](const Fault& fault) { return fault.need == Need::doubtful; });
  }
  for (const auto& [name, group] : groups) {
    if (!name.ends_with(".libs")) traced.push_back(trace_alone(*this, group.first, group.second));
  }
  record_clashes(*this, traced);

  std::vector<Launch> launches;
  std::set<const Binary*> reached;
  const auto add = [&](Launch launch) {
    reached.insert(launch.reached.begin(), launch.reached.end());
    launches.push_back(std::move(launch));
  };
  for (TracedPackage& package : traced) add(std::move(package.launch));
  // auditwheel's NAME.libs come last, when the packages that they serve have reached them.
  for (auto& [name, group] : groups) {
    if (!name.ends_with(".libs")) continue;
    std::erase_if(group.second, [&](const auto& file) { return reached.contains(host_.files.at(file.path)); });
    add(trace_alone(*this, group.first, group.second).launch);
  }
  return launches;
}

}  // namespace gpudeps
