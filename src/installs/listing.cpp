#include "installs/listing.h"

#include "fs/walk.h"
#include "installs/runtime_copies.h"
#include "installs/sources.h"

namespace gpudeps {
namespace {

/// Collects library folders, and headers that have no library in their own prefix.
class Collector {
 public:
  explicit Collector(Host& host) : host_(host) {}

  void add_folder(const std::string& folder) {
    if (const auto id = file_id(folder); id && seen_.insert(*id).second) append(installs_, installs_in(host_, folder));
  }

  void add_lone_headers(const Library& library, const Headers& headers) {
    if (headers.version) lone_headers_.try_emplace({&library, *headers.version}, headers);
  }

  void add_places(const Library& library, const Strings& places) {
    for (const std::string& place : places) {
      for (const std::string& prefix : prefixes_at(library, is_file(place) ? parent_of(place) : place)) {
        const Contents contents = contents_of(library, prefix);
        for (const std::string& folder : contents.library_folders) add_folder(folder);
        if (!contents.library_folders.empty()) continue;
        for (const Headers& headers : contents.headers) add_lone_headers(library, headers);
      }
    }
  }

  std::vector<Install> finish() {
    std::vector<Install> installs = without_repeats(installs_);
    for (Install& install : installs) {
      const auto version = host_.files.release_of(install.file).version;
      const auto lone = version ? lone_headers_.find({install.library, *version}) : lone_headers_.end();
      if (!install.headers && lone != lone_headers_.end()) install.headers = lone->second;
    }
    std::ranges::stable_sort(installs, {}, &Install::library);
    return installs;
  }

 private:
  Host& host_;
  std::set<FileId> seen_;
  std::vector<Install> installs_;
  std::map<std::pair<const Library*, Version>, Headers> lone_headers_;
};

/// The loader never reads ld.so.conf, but an install that waits for ldconfig is an install.
void add_configured_folders(const Machine& machine, const std::string& file, Strings& files_read, Strings& folders) {
  if (contains(files_read, real_path(file))) return;
  files_read.push_back(real_path(file));
  for (const std::string& line : words(read_text(file).value_or(""), "\r\n")) {
    const std::string entry(trim(std::string_view(line).substr(0, line.find('#'))));
    if (entry.starts_with('/')) folders.push_back(machine.system_path(entry));
    if (!entry.starts_with("include")) continue;
    for (const std::string& pattern : words(entry.substr(7))) {
      for (const std::string& more :
           glob_below(pattern.starts_with('/') ? machine.system_path("/") : parent_of(file), pattern)) {
        add_configured_folders(machine, more, files_read, folders);
      }
    }
  }
}

}  // namespace

Strings loader_folders(Host& host) {
  Strings folders = host.machine.paths_in("LD_LIBRARY_PATH", ":;");
  for (const std::string& preload : host.machine.paths_in("LD_PRELOAD", " :")) {
    if (parse_library_name(preload)) folders.push_back(parent_of(preload));
  }
  // A machine without glibc's loader still has installs.
  const std::string loader = usual_loader(system_cpu());
  if (!is_file(loader)) return folders;
  const Glibc& glibc = host.glibc(loader);
  for (const LoaderCache::Entry& entry : glibc.cache().entries()) {
    if (parse_library_name(entry.name)) add_once(folders, parent_of(entry.path));
  }
  append(folders, glibc.default_folders());
  Strings files_read;
  add_configured_folders(host.machine, host.machine.system_path("/etc/ld.so.conf"), files_read, folders);
  return folders;
}

std::vector<Install> installs_on_machine(Host& host) {
  const Machine& machine = host.machine;
  std::vector<PythonEnvironment> environments;
  if (const auto active = active_environment(machine)) environments.push_back(*active);
  for (const std::string& prefix : environment_paths(machine, "CONDA_PREFIX")) {
    environments.push_back(PythonEnvironment::at(machine, prefix));
  }

  Collector collector(host);
  for (const Library& library : libraries_with_module) {
    const Hints hints = environment_hints(machine, library);
    for (const auto* kind : {&hints.roots, &hints.includes, &hints.libraries}) {
      for (const Hint& hint : *kind) collector.add_places(library, hint.paths);
    }
    collector.add_places(library, search_path_places(machine));
    collector.add_places(library, default_places(machine, library));
    for (const PythonEnvironment& environment : environments) {
      for (const std::string& folder : environment.import_path) {
        collector.add_places(library, below(library, folder, library.wheel_dirs));
      }
    }
  }
  for (const std::string& folder : loader_folders(host)) collector.add_folder(folder);
  return collector.finish();
}

std::vector<Install> installs_of(Host& host, const PythonEnvironment& environment) {
  PythonEnvironment importable = environment;
  importable.site_folders = environment.import_path;
  Collector collector(host);
  for (const Library& library : libraries_with_module)
    collector.add_places(library, environment_places(library, importable));
  return collector.finish();
}

std::vector<Install> installs_at_prefix(Host& host, const std::string& prefix) {
  Collector collector(host);
  for (const Library& library : libraries_with_module) collector.add_places(library, {prefix});
  return collector.finish();
}

Listing installs_below(Host& host, const Strings& folders, const std::function<void(const std::string&)>& progress) {
  Collector collector(host);
  std::vector<Install> runtime_copies;
  const auto visit = [&](const std::string& folder, const Strings& names) {
    if (progress) progress(folder);
    const auto is_catalogued = [](const std::string& name) { return parse_library_name(name).has_value(); };
    if (std::ranges::any_of(names, is_catalogued)) append(runtime_copies, runtime_copies_in(host, folder));
    // A folder under a library's name is a fault to show.
    if (parse_library_name(folder)) collector.add_folder(parent_of(folder));
    for (const Library& library : libraries_with_module) {
      const auto first = std::ranges::lower_bound(names, common_start(library));
      if (first != names.end() && first->starts_with(common_start(library))) collector.add_folder(folder);
      if (std::ranges::binary_search(names, library.header) &&
          library_folders_at(library, prefix_of(library, folder)).empty()) {
        collector.add_lone_headers(library, read_headers(library, folder));
      }
    }
  };
  auto unreadable = Walk{visit, {".git"}, [](const std::string&) { return true; }}.run(folders);
  return {collector.finish(), without_repeats(runtime_copies), std::move(unreadable)};
}

std::optional<std::string> find_in_toolkits(const Host& host, const Strings& prefixes, const std::string& name) {
  for (const Library& library : libraries_with_module) {
    for (const Strings& group :
         {prefixes, named_toolkits(host.machine, library), usual_toolkits(host.machine, library)}) {
      for (const std::string& place : group) {
        for (const std::string& prefix : prefixes_at(library, place)) {
          for (const std::string& folder : library_dirs_at(library, prefix)) {
            if (is_file(join_path(folder, name))) return join_path(folder, name);
          }
        }
      }
    }
  }
  return std::nullopt;
}

}  // namespace gpudeps
