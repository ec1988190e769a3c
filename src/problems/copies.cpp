#include "problems/copies.h"

#include "fs/paths.h"
#include "installs/listing.h"
#include "trace/cuda_major.h"
#include "trace/faults.h"

namespace gpudeps {

std::string Copies::find(const Launch& launch, const Load& load, const Test& fits, const Strings& first_places) {
  Strings paths = first_places;
  append(paths, candidates(launch, load));
  std::string second_best;
  for (const std::string& path : paths) {
    if (!is_sound(launch, load, path) || !fits(*files_.at(path), path)) continue;
    const bool mixes =
        !load.part.empty() && parse_library_name(load.asked_by) && find_mix(files_, {load.asked_by, path});
    if (!mixes && would_load(launch, path)) return path;
    if (second_best.empty() && load.path.empty()) second_best = path;
  }
  return second_best;
}

Strings calls_lacking_in(Binary& copy, const Launch& launch, const Library* library) {
  Strings names;
  for (const Import* call : library == nullptr ? std::vector<const Import*>{} : launch.calls_to(*library)) {
    const auto defines_it = [&](const LoadedFile& file) { return file.binary->exports(*call); };
    if (!copy.exports(*call) && std::ranges::none_of(launch.files, defines_it)) add_once(names, call->name);
  }
  return names;
}

std::string Copies::with_every_call(const Launch& launch, const Load& load) {
  return find(launch, load, [&](Binary& copy, const std::string& /*path*/) {
    return !load.part.empty() || calls_lacking_in(copy, launch, load.library).empty();
  });
}

Strings Copies::candidates(const Launch& launch, const Load& load) {
  const std::string name = name_of(load.name);
  Strings paths;
  for (const Candidate& hidden : load.hidden) paths.push_back(hidden.path);
  if (!launch.environment.empty()) {
    if (const auto own = survey_.interpreter(launch.environment).files().named(name)) paths.push_back(*own);
  }
  Strings folders = load.searched;
  if (load.library != nullptr && load.library->has_module) {
    for (const Install& install : installs()) {
      if (install.library == load.library) paths.push_back(join_path(install.folder, name));
      add_once(folders, install.folder);
    }
  }
  if (const auto& path = held(name)) paths.push_back(*path);
  if (!load.path.empty() || load.met_a_bad_file()) return paths;
  // A SONAME tells the very file that is meant, and a plain name does not.
  const Strings unlinked = without_link(load, folders);
  paths.insert(name.ends_with(".so") ? paths.end() : paths.begin(), unlinked.begin(), unlinked.end());
  return paths;
}

bool Copies::is_sound(const Launch& launch, const Load& load, const std::string& path) {
  Binary* file = files_.at(path);
  if (file == nullptr || file->state() != Binary::State::loadable || file->cpu() != launch.cpu) return false;
  if (file->dynamic().is_executable || file->is_damaged() || file == files_.at(load.path)) return false;
  return !disguise_of(files_, path, load.name, launch.cpu) && !is_for_another_cuda(launch, path);
}

const Strings& Copies::libraries_in(const std::string& folder) {
  const auto [slot, is_new] = listings_.try_emplace(folder);
  if (is_new) slot->second = names_in(folder, "lib");
  return slot->second;
}

Strings Copies::without_link(const Load& load, const Strings& folders) {
  Strings paths;
  const std::string stem = load.name.substr(0, load.name.find(".so"));
  for (const std::string& folder : has(load.name, "/") ? Strings{} : folders) {
    const Strings& names = libraries_in(folder);
    if (std::ranges::binary_search(names, load.name) && files_.at(join_path(folder, load.name)) != nullptr) continue;
    for (auto name = std::ranges::lower_bound(names, stem); name != names.end() && name->starts_with(stem); ++name) {
      const std::string path = join_path(folder, *name);
      const Binary* file = files_.at(path);
      if (file == nullptr) continue;
      // Wheels and drivers leave out the plain names of the catalog's libraries.
      const auto own = load.name.ends_with(".so") ? parse_library_name(*name) : std::nullopt;
      if (own ? own->library == load.library && own->part == load.part : file->dynamic().soname == load.name) {
        paths.push_back(path);
      }
    }
  }
  return paths;
}

bool Copies::would_load(const Launch& launch, const std::string& path) {
  Process process = launch.environment.empty() ? Process(survey_.host, launch.cpu)
                                               : survey_.interpreter(launch.environment).process();
  const Process::Mark mark = process.mark();
  process.also_search(parent_of(path));
  process.open(path);
  Resolution resolution = resolve_with_driver(process, mark);
  std::erase_if(resolution.not_found, [&](size_t request) {
    const auto has_that_name = [&](const LoadedFile& file) {
      return name_of(file.path) == process.requests()[request].name;
    };
    return std::ranges::any_of(launch.files, has_that_name);
  });
  return resolution.succeeds();
}

bool Copies::is_for_another_cuda(const Launch& launch, const std::string& path) {
  const auto name = parse_library_name(path);
  const auto wanted = name && is_for_cuda(*name->library) ? cuda_major_of(launch) : std::nullopt;
  const auto built_with = wanted ? files_.release_of(path).platform_version : std::nullopt;
  return built_with && (*built_with)[0] != wanted;
}

const std::vector<Install>& Copies::installs() {
  if (installs_) return *installs_;
  Host& host = survey_.host;
  std::vector<Install> all;
  std::set<std::string> folders;
  const auto add_folder = [&](const std::string& folder) {
    if (folders.insert(folder).second) append(all, installs_in(host, folder));
  };
  for (const Launch& launch : survey_.launches) {
    if (launch.install && launch.stakes.is_sure()) all.push_back(*launch.install);
    for (const BuiltWith& built : launch.built_with) {
      if (!built.file.empty()) add_folder(parent_of(built.file));
    }
  }
  for (const Interpreter& python : survey_.interpreters) append(all, installs_of(host, python.environment()));
  std::ranges::for_each(launch_folders(), add_folder);
  append(all, installs_on_machine(host));
  for (const std::string& folder : survey_.named_folders) append(all, installs_at_prefix(host, folder));
  // No build looks in a prefix such as /opt/cudnn-8.9, but the copy in it saves a download.
  for (const std::string_view top : places("system_prefixes")) {
    for (const Library& library : libraries_with_module) {
      for (const std::string& prefix : glob_below(host.machine.system_path(top), std::string(library.name) + "*")) {
        append(all, installs_at_prefix(host, prefix));
      }
    }
  }
  return installs_.emplace(without_repeats(all));
}

const std::optional<std::string>& Copies::held(const std::string& name) {
  const auto [slot, is_new] = held_.try_emplace(name);
  std::optional<std::string>& path = slot->second;
  if (!is_new) return path;
  if (const auto& environment = survey_.active()) survey_.interpreter(environment->prefix);
  for (Interpreter& python : survey_.interpreters) {
    if (!path) path = python.files().named(name);
  }
  if (path) return path;
  if (in_launch_folders_.empty()) {
    for (const std::string& folder : launch_folders()) {
      for (const std::string& entry : libraries_in(folder)) in_launch_folders_.emplace(entry, join_path(folder, entry));
    }
  }
  const auto found = in_launch_folders_.find(name);
  return path = found != in_launch_folders_.end() ? found->second
                                                  : find_in_toolkits(survey_.host, survey_.named_folders, name);
}

const std::set<std::string>& Copies::launch_folders() {
  if (launch_folders_) return *launch_folders_;
  std::set<std::string> spellings;
  for (const Launch& launch : survey_.launches) spellings.insert(launch.folders.begin(), launch.folders.end());
  auto& folders = launch_folders_.emplace();
  for (const std::string& folder : spellings) folders.insert(survey_.host.machine.absolute(folder));
  return folders;
}

}  // namespace gpudeps
