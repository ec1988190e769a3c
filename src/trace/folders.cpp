// How a survey takes in each kind of folder.
#include "catalog/package_records.h"
#include "fs/paths.h"
#include "fs/walk.h"
#include "installs/listing.h"
#include "packages/unreadable.h"
#include "trace/packages.h"
#include "trace/programs.h"
#include "trace/survey.h"

namespace gpudeps {
namespace {

/// The venvs and conda environments at any depth, and the Python installation whose packages lie in the folder.
Strings environments_in(const Machine& machine, const std::string& top) {
  Strings prefixes;
  if (const auto around = is_python_environment(top) ? top : environment_above(top)) {
    const auto lies_here = [&](const std::string& site) { return is_below(site, top); };
    if (std::ranges::any_of(PythonEnvironment::at(machine, *around).site_folders, lies_here))
      prefixes.push_back(*around);
  }
  const auto collect = [&](const std::string& folder, const Strings& names) {
    if (contains(names, "pyvenv.cfg")) prefixes.push_back(folder);
    if (name_of(folder) == "conda-meta") prefixes.push_back(parent_of(folder));
  };
  Walk{collect, {".git", "site-packages", "dist-packages"}}.run({top});
  return prefixes;
}

/// MKL opens its kernels by names that it puts together, so no trace comes to them.
Strings damaged_libraries_in(Host& host, const std::string& folder) {
  Strings paths;
  for (const std::string& name : names_in(folder, "lib")) {
    const std::string path = join_path(folder, name);
    const Binary* file = is_shared_object_name(name) && !parse_library_name(name) ? host.files.at(path) : nullptr;
    if (file != nullptr && is_a_damaged_library(path, *file)) add_once(paths, host.real(path));
  }
  return paths;
}

/// The programs of the packages that need a GPU library, wherever they lie. GROMACS has a folder for each CPU level.
Strings gpu_programs_of_conda(Host& host, const std::string& prefix) {
  const auto is_for_a_gpu = [](const std::string& spec) {
    const std::string name = split(spec, " =<>")[0];
    return matches_any({"__cuda", "cudatoolkit", "cuda-version", "hip-runtime*"}, name) ||
           std::ranges::count(libraries, name, &Library::conda_package) != 0;
  };
  Strings programs;
  for (const CondaPackage& package : conda_packages(prefix)) {
    // NVIDIA's own packages hold tools, which are no use of a GPU.
    if (package.name.starts_with("cuda") || package.name.starts_with("nsight")) continue;
    if (std::ranges::none_of(package.member("depends"), is_for_a_gpu)) continue;
    for (const std::string& file : package.member("files")) {
      const std::string path = join_path(prefix, file);
      if (file.starts_with("include/") || has(file, "site-packages/") || has(file, ".so") || !may_run(path)) continue;
      const Binary* binary = host.files.at(path);
      if (binary != nullptr && is_program(*binary) && !binary->dynamic().needed.empty()) programs.push_back(path);
    }
  }
  return programs;
}

}  // namespace

void Survey::add_folder(const std::string& named) {
  const bool is_link_into_a_site = !site_folder_holding(named) && site_folder_holding(real_path(named));
  const std::string folder = is_link_into_a_site ? real_path(named) : named;
  if (is_isolated_environment(folder)) {
    add_environment(folder);
    if (!glob_below(folder, "envs/*/conda-meta").empty()) {
      left_out.push_back("the environments in " + folder + "/envs are left out unless you name them");
    }
  } else if (const auto prefix = environment_above(folder); prefix && site_folder_holding(folder)) {
    add_package_folder(*prefix, folder);
  } else {
    add_prefix(folder);
  }
}

void Survey::add_environment(const std::string& prefix) {
  if (const auto denied = denied_at(prefix)) {
    unreadable.push_back({*denied, "Permission denied"});
    return;
  }
  if (!is_folder(prefix)) {
    left_out.push_back("the active environment " + prefix + " does not exist");
    return;
  }
  Interpreter& python = interpreter(prefix);
  append(launches, trace_all_packages(python, for_packages()));
  for (const std::string& path :
       python.environment().is_conda ? damaged_libraries_in(host, prefix + "/lib") : Strings{}) {
    launches.push_back(damaged_launch(host, path, Origin::found));
  }
  add_faults_of(python.environment());
  append(unreadable, python.files().unreadable());
  add_wheel_conflicts(python.wheel_conflicts(), "/");
  link_packages(python);
  for (const Install& install : installs_of(host, python.environment())) add_install(install, &python, false);
  if (!is_isolated_environment(prefix)) return;
  FoundFiles programs = linked_files_below(host, join_path(prefix, "bin"));
  append(programs.linked, gpu_programs_of_conda(host, prefix));
  add_linked_files(programs, {}, true);
}

void Survey::add_package_folder(const std::string& prefix, const std::string& folder) {
  Interpreter& python = interpreter(prefix);
  if (package_holding(python.environment(), folder).empty()) {
    add_environment(prefix);
    return;
  }
  launches.push_back(trace_path(python, folder, for_packages()));
  add_faults_of(python.environment());
  add_wheel_conflicts(python.wheel_conflicts(), folder);
  for (const Install& install : installs_below(host, {folder}, {}).installs) add_install(install, &python, true);
}

std::vector<BuiltWith> Survey::add_build_tree(const std::string& folder) {
  const BuildTree tree = read_build_tree(folder);
  append(build_choices, tree.choices);
  std::vector<BuiltWith> records;
  records.reserve(tree.choices.size());
  for (const BuildChoice& choice : tree.choices) records.push_back(choice.record.chosen);
  if (records.empty()) left_out.push_back(folder + " has no record of a choice by gpudeps's modules");
  const size_t launches_before = launches.size();
  if (add_linked_files(linked_files_below(host, folder), records)) {
    if (!records.empty() && !tree.has_dependency_records && is_file(join_path(folder, "CMakeCache.txt"))) {
      left_out.push_back(folder + " has no dependency records of a compiler, so which headers it read is unknown");
    }
    return records;
  }
  if (!records.empty() && launches.size() == launches_before) {
    left_out.push_back(folder +
                       " holds no built program or shared library, so only the chosen libraries were examined");
  }
  // Nothing is built yet, or it is linked statically, so the choice itself is all that there is to judge.
  for (const BuiltWith& built : records) {
    const Binary* file = host.files.at(built.file);
    if (!built.file.empty() && (file == nullptr || file->cpu() == system_cpu())) {
      add_install({built.library, parent_of(built.file), built.file, {}, std::nullopt}, nullptr, true);
    }
  }
  return records;
}

void Survey::add_prefix(const std::string& folder) {
  named_folders.push_back(folder);
  const size_t launches_before = launches.size();
  const Listing listing = installs_below(host, {folder}, {});
  for (const Unreadable& part : listing.unreadable) {
    if (part.path == folder) throw InputError(folder + ": " + part.reason);
    unreadable.push_back(part);
  }
  const Strings environments = environments_in(host.machine, folder);
  for (const std::string& prefix : environments) add_environment(prefix);
  // pip's --target makes such a folder.
  PythonEnvironment target;
  target.import_path = {folder};
  add_wheel_conflicts(find_wheel_conflicts(host.files, target), folder);

  std::set<std::string> judged;
  for (const Launch& launch : launches) {
    if (launch.install) judged.insert(real_path(launch.subject));
  }
  for (const Install& install : listing.installs) {
    if (judged.contains(real_path(install.file))) continue;
    // Stubs are only for linking.
    if (name_of(install.folder) == "stubs") {
      launches.push_back(inspect_install(host, install, {Reach::guarded}));
    } else {
      add_install(install, nullptr, true);
    }
  }
  add_linked_files(linked_files_below(host, folder), {});
  if (listing.installs.empty() && launches.size() == launches_before) {
    left_out.push_back(folder + " holds no install, and nothing that uses one");
  }
}

bool Survey::add_linked_files(FoundFiles found, const std::vector<BuiltWith>& records, bool only_those) {
  for (const std::string& path : only_those ? Strings{} : found.damaged) {
    launches.push_back(damaged_launch(host, path, Origin::found));
  }
  if (!only_those) append(unreadable, found.unreadable);
  // A library that a program here reaches is judged with that program, whose search path it may rely on.
  std::ranges::stable_sort(found.linked, std::greater(),
                           [&](const std::string& path) { return is_program(*host.files.at(path)); });
  std::set<const Binary*> reached;
  bool any_uses_one = false;
  Strings skipped;
  for (const std::string& path : found.linked) {
    const Binary* file = host.files.at(path);
    try {
      if (reached.contains(file) || (only_those && !links_a_library(host, path))) continue;
      Launch launch = trace_file(host, path, records.empty() ? Origin::found : Origin::built, {is_deep});
      launch.built_with = records;
      for (const LoadedFile& loaded : launch.files) reached.insert(loaded.binary);
      any_uses_one = any_uses_one || !launch.stack.empty();
      launches.push_back(std::move(launch));
    } catch (const InputError& error) {
      const auto is_ours = [](const std::string& name) { return parse_library_name(name).has_value(); };
      const bool is_meant_for_here = !only_those && file->cpu() == system_cpu() && is_program(*file);
      if (is_meant_for_here || std::ranges::any_of(file->dynamic().needed, is_ours)) skipped.emplace_back(error.what());
    } catch (const FormatError& past_a_limit) {
      unreadable.push_back({path, past_a_limit.what()});
    }
  }
  if (skipped.size() > 1) skipped[0] += "; " + std::to_string(skipped.size() - 1) + " more were left out like it";
  if (!skipped.empty()) left_out.push_back(skipped[0]);
  return any_uses_one;
}

}  // namespace gpudeps
