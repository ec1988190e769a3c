#include "trace/packages.h"

#include "fs/paths.h"
#include "packages/package_source.h"
#include "plan/known_import.h"
#include "plan/package_plan.h"
#include "trace/conclusion.h"
#include "trace/cuda_major.h"
#include "trace/plugins.h"

namespace gpudeps {
namespace {

/// A known package's file says what it opens. A framework that opens no NCCL may still have it built in.
bool needs_search(const Launch& launch) {
  const auto is_nccl = [](const Load& load) { return opens_plugins(*load.library); };
  const auto is_own = [](const Load& load) { return !load.is_borrowed; };
  const bool is_for_a_gpu = launch.is_for(true) || launch.is_for(false) || std::ranges::any_of(launch.stack, is_own);
  return launch.package.known == nullptr || (is_for_a_gpu && std::ranges::none_of(launch.stack, is_nccl));
}

/// A file at the top of site-packages that is no module belongs to the package of its wheel, which opens it by path.
std::string user_of(Interpreter& python, const PackageFile& file) {
  Binary* binary = python.process().host().files.at(file.path);
  const bool is_loose = binary != nullptr && site_folder_holding(file.path) == parent_of(file.path) &&
                        !binary->is_damaged() && !binary->exports({"PyInit_" + file.package});
  const Distribution* owner = is_loose ? python.wheels().owner_of(file.path) : nullptr;
  return owner != nullptr ? owner->name : file.package;
}

/// The shared objects outside a submodule's own `paths` that importing it is sure to load.
std::vector<PackageFile> files_above(const PythonEnvironment& environment, const std::string& name,
                                     const Strings& paths) {
  const Strings folders = environment.locate(split(name, ".")[0]);
  PackageSource source(folders, environment.platform(), {name});
  std::vector<PackageFile> files;
  for (const std::string& folder : folders) append(files, shared_objects_at(environment, name, folder));
  std::erase_if(files, [&](const PackageFile& file) {
    const auto holds_it = [&](const std::string& path) { return file.path == path || is_below(file.path, path); };
    return std::ranges::any_of(paths, holds_it) || !source.reach_of(file.path, Reach::always);
  });
  return files;
}

void play_plan(Launch& launch, Interpreter& python, const PackagePlan& plan, Thoroughness thoroughness) {
  Tracer tracer(launch, thoroughness);
  Process imported = python.process();
  tracer.trace(imported, {}, {.borrowed_from = std::string(standard_library)});
  tracer.play(imported, plan.import);
  for (const std::vector<Step>& branch : plan.branches) {
    Process process = imported;
    tracer.play(process, branch);
  }
}

}  // namespace

Launch trace_subject(Interpreter& python, PackageSubject subject, Thoroughness thoroughness) {
  InstalledPackage& package = subject.package;
  if (!package.distribution && !subject.files.empty() && package.name != standard_library) {
    if (const Distribution* owner = python.wheels().owner_of(subject.files.front().path)) {
      package.distribution = *owner;
      package.version = owner->version;
    }
  }
  const PackagePlan plan = plan_package(python, subject);
  const Launch blank{.kind = Launch::Kind::package,
                     .subject = package.name,
                     .package = package,
                     .build = declared_build(python.packages(), python.packages().leader_of(package)),
                     .turned_off_by = variable_against_gpu(python.process().host().machine, package),
                     .is_unlike_its_entry = !plan.fits_its_entry,
                     .environment = python.environment().prefix};
  Launch launch = blank;
  if (package.known != nullptr) play_plan(launch, python, plan, {thoroughness.opened_later, std::nullopt});
  if (needs_search(launch)) play_plan(launch = blank, python, plan, thoroughness);
  for (const std::string& path : plan.foreign_modules) {
    launch.faults.push_back({{FaultKind::other_python, path,
                              "is built for another Python than this environment's " + python.environment().python}});
  }
  for (const auto& [path, stakes] : plan.numpy_1_modules) {
    Fault& fault = launch.faults.emplace_back(Fault{{FaultKind::old_numpy, path, "was built for NumPy 1"}, stakes});
    if (stakes.loss != Loss::start) fault.reason = "nothing tells whether the import comes to it";
  }
  if (!launch.stack.empty()) {
    launch.built_with = python.packages().built_with(package);
    launch.required_cuda = cuda_major_in(python.requirements_of(package));
  }
  conclude(launch, python.process().host().files);
  return launch;
}

std::optional<Launch> trace_package(Interpreter& python, const std::string& name, Thoroughness thoroughness,
                                    ImportUse use) {
  const PythonEnvironment& environment = python.environment();
  // Importing torch.distributed imports torch.
  use.submodules.push_back(name);
  PackageSubject subject{.package = python.packages().find(split(name, ".")[0]), .use = std::move(use)};
  const InstalledPackage& package = subject.package;
  if (package.known == nullptr && has(name, ".")) {
    const bool is_there = !environment.locate(name).empty() || python.packages().distribution(name) != nullptr;
    if (is_there || environment.locate(package.name).empty()) subject.package = python.packages().find(name);
  }
  subject.follows_ctypes = package.known == nullptr && thoroughness.text_names;

  std::vector<Unreadable> unreadable;
  Strings paths = environment.locate(package.name);
  if (paths.empty()) paths = environment.locate(lower(package.name));
  for (const std::string& path : paths)
    append(subject.files, shared_objects_at(environment, package.name, path, &unreadable));
  if (!paths.empty() && has(package.name, ".")) append(subject.files, files_above(environment, package.name, paths));
  if (const Distribution* distribution = python.packages().distribution(name);
      distribution != nullptr && (paths.empty() || (subject.files.empty() && package.known == nullptr))) {
    subject.files = shared_objects_of(*distribution, environment);
  } else if (paths.empty() && (package.known == nullptr || !package.distribution)) {
    return std::nullopt;
  }
  Launch launch = trace_subject(python, subject, thoroughness);
  launch.is_named = true;
  launch.unreadable = std::move(unreadable);
  return launch;
}

Launch trace_path(Interpreter& python, const std::string& path, Thoroughness thoroughness) {
  const std::string name = package_holding(python.environment(), path);
  PackageSubject subject{
      .package = python.packages().find(name), .files = {{"", path}}, .is_one_file = !is_folder(path)};
  std::vector<Unreadable> unreadable;
  if (!subject.is_one_file) {
    subject.files = shared_objects_at(python.environment(), "", path, &unreadable);
    // Below a folder, the libraries themselves are judged as installs.
    std::erase_if(subject.files, [](const PackageFile& file) { return parse_library_name(file.path).has_value(); });
  }
  for (const std::string& folder : name.empty() ? Strings{} : python.environment().locate(name)) {
    append(subject.neighbours, shared_objects_at(python.environment(), name, folder));
  }
  Launch launch = trace_subject(python, subject, thoroughness);
  launch.is_named = subject.is_one_file;
  launch.unreadable = std::move(unreadable);
  if (subject.is_one_file || name.empty()) launch.subject = path;
  return launch;
}

std::vector<Launch> trace_all_packages(Interpreter& python, Thoroughness thoroughness) {
  std::map<std::string, PackageSubject> subjects;
  std::map<std::string, std::string> subject_of;
  for (const PackageFile& file : python.files().all()) {
    // These are judged as installs, or by what loads them.
    if (parse_library_name(file.path) || only_holds_files(file.package) || file.package.ends_with(".libs")) continue;
    const auto [slot, is_new] = subject_of.try_emplace(user_of(python, file));
    if (is_new) {
      InstalledPackage package = python.packages().find(slot->first);
      slot->second = package.name;
      subjects[slot->second].package = std::move(package);
    }
    subjects[slot->second].files.push_back(file);
  }
  // conda keeps a package's libraries outside its folder.
  for (const Package& known : known_packages()) {
    InstalledPackage package = python.packages().find(known.import_name);
    if (package.distribution) subjects.try_emplace(known.import_name, PackageSubject{std::move(package)});
  }

  std::vector<Launch> launches;
  if (auto modules = python.standard_modules(); !modules.empty()) {
    launches.push_back(trace_subject(python, {{std::string(standard_library)}, std::move(modules)}, thoroughness));
    // Distributions leave out what tkinter and the like need, and that is not worth a note.
    std::erase_if(launches.back().faults, [](const Fault& fault) { return !fault.stakes.is_sure(); });
  }
  for (auto& [name, subject] : subjects) launches.push_back(trace_subject(python, std::move(subject), thoroughness));
  return launches;
}

}  // namespace gpudeps
