#include "installs/choice.h"

#include <fmt/format.h>

#include "installs/mixing.h"
#include "installs/sources.h"

namespace gpudeps {
namespace {

/// Debian's packages keep a folder of each kind for each CUDA major: include/nvshmem_12 and lib/.../nvshmem/12.
bool are_for_different_cudas(const std::string& header_folder, const std::string& library_folder) {
  const auto is_a_major = [](const std::string& name) {
    return name.size() == 2 && name[0] == '1' && is_digit(name[1]);
  };
  const std::string of_headers = split(header_folder, "/_").back();
  const std::string of_libraries = name_of(library_folder);
  return is_a_major(of_headers) && is_a_major(of_libraries) && of_headers != of_libraries;
}

/// One walk through places, by the rules in the catalog's README.
class Search {
 public:
  Search(Host& host, const InstallRequest& request, Choice& choice)
      : host_(host), request_(request), library_(*request.library), choice_(choice) {}

  /// Takes the headers or libraries that hints name in place of every prefix's own. Returns where to look for the rest.
  Strings take_hints(const Strings& includes, const Strings& libraries) {
    Strings places;
    for (const std::string& path : libraries) {
      const Strings folders = is_file(path) ? Strings{parent_of(path)} : library_folders_at(library_, path);
      if (folders.empty()) reject(path, is_present(path) ? "holds no library" : "does not exist");
      append(hinted_.library_folders, folders);
      append(places, folders);
    }
    for (const std::string& path : includes) {
      const Contents contents = headers_at(library_, is_file(path) ? parent_of(path) : path);
      if (contents.headers.empty()) reject(path, is_present(path) ? "holds no usable header" : "does not exist");
      append(hinted_.headers, contents.headers);
      for (const Headers& headers : contents.headers) places.push_back(headers.folder);
    }
    is_hopeless_ = includes.empty() != hinted_.headers.empty() || libraries.empty() != hinted_.library_folders.empty();
    return places;
  }

  /// Returns whether an install passed in this group of places.
  bool walk(const Strings& places) {
    for (const std::string& place : is_hopeless_ ? Strings{} : places) {
      for (const std::string& prefix : prefixes_at(library_, place)) {
        if (!is_best_ && seen_.insert(real_path(prefix)).second) visit(prefix);
      }
    }
    return choice_.install.has_value();
  }

  bool has_headers_alone() const { return !lone_.headers.empty(); }

  void reject(const std::string& path, const std::string& reason) { add_once(choice_.rejections, path + " " + reason); }

 private:
  void visit(const std::string& prefix) {
    Contents contents = contents_of(library_, prefix);
    const std::string above = prefix_of(library_, prefix);
    if (!hinted_.headers.empty()) {
      contents.headers = hinted_.headers;
      if (contents.library_folders.empty()) contents.library_folders = library_folders_at(library_, above);
    }
    if (!hinted_.library_folders.empty()) {
      contents.library_folders = hinted_.library_folders;
      if (contents.headers.empty()) contents.headers = headers_at(library_, above).headers;
    }
    for (const Headers& bad : contents.bad_headers) reject(bad.file, bad.problem);

    if (!contents.headers.empty() && !contents.library_folders.empty()) {
      judge_candidates(contents.headers, contents.library_folders, false);
      return;
    }
    judge_candidates(contents.headers, lone_.library_folders, true);
    judge_candidates(lone_.headers, contents.library_folders, true);
    append(lone_.headers, contents.headers);
    append(lone_.library_folders, contents.library_folders);
    for (const Headers& headers : contents.headers) {
      reject(headers.file, fmt::format("is of {}, and has no library in its prefix", text_or(headers.version, "")));
    }
    for (const std::string& folder : contents.library_folders) {
      Strings versions;
      for (const Install& install : installs_in(host_, folder)) {
        if (install.library == &library_)
          versions.push_back(text_or(host_.files.release_of(install.file).version, "?"));
      }
      reject(folder, fmt::format("has {} {}, but no usable {} in its prefix", library_.title, join(versions, " and "),
                                 library_.header));
    }
  }

  void judge_candidates(const std::vector<Headers>& all_headers, const Strings& folders, bool lie_apart) {
    for (const Headers& headers : all_headers) {
      for (const std::string& folder : folders) {
        if (is_best_ || !headers.version || are_for_different_cudas(headers.folder, folder)) continue;
        Install install = install_at(library_, folder, soname_major(library_, *headers.version));
        install.headers = headers;
        if (passes(install, headers, *headers.version, lie_apart)) take(install, headers);
      }
    }
  }

  bool passes(const Install& install, const Headers& headers, const Version& version, bool lie_apart) {
    const auto refuse = [&](const std::string& path, const std::string& reason) {
      reject(path, reason);
      return false;
    };
    if (!request_.version.allows(version)) {
      return refuse(headers.file,
                    fmt::format("is version {}, but {} is asked for", version.text(), request_.version.text()));
    }
    const auto faults = faults_of(host_.files, install, system_cpu());
    if (!faults.empty()) return refuse(faults.front().file, faults.front().problem);
    if (const auto mix = find_mix(host_.files, install.parts)) {
      return refuse(mix->second.path, fmt::format("is of release {}, but {} is of {}", mix->second.version.text(),
                                                  mix->first.path, mix->first.version.text()));
    }
    for (const std::string& file : install.files()) {
      if (const auto own = version_of(file); own && !own->agrees_with(version)) {
        return refuse(file, fmt::format("is of release {}, but the header {} is of {}", own->text(), headers.file,
                                        version.text()));
      }
    }
    if (version_of(install.file)) return true;
    if (lie_apart) return refuse(install.file, "has no readable version to tie it to " + headers.file);
    if (!contains(library_.files.front().ways, Way::sibling)) return true;
    Binary& main = *host_.files.at(install.file);
    const auto is_core = [&](const std::string& path) {
      const auto name = parse_library_name(path);
      return name && name->library == &library_ && name->file().role == Role::core;
    };
    const bool lacks_core =
        std::ranges::any_of(main.mentions().library_names, is_core) && std::ranges::none_of(install.parts, is_core);
    return !lacks_core || refuse(install.file, "only passes calls on, and its core part is not beside it");
  }

  /// As the modules see it, which read no package's metadata.
  std::optional<Version> version_of(const std::string& file) const {
    const Release& release = host_.files.release_of(file);
    return release.source == Release::Source::metadata ? std::nullopt : release.version;
  }

  void take(const Install& install, const Headers& headers) {
    const auto built_with = host_.files.release_of(install.file).platform_version;
    PlatformHeaders platform = find_platform(host_.machine, library_, headers, built_with, request_.cuda_major);
    const auto wanted = is_for_cuda(library_) && request_.cuda_major ? request_.cuda_major : platform.cuda_major;
    is_best_ = !wanted || (built_with && (*built_with)[0] == *wanted);
    if (!is_best_ && choice_.install) return;
    choice_.install = install;
    choice_.platform = std::move(platform);
  }

  Host& host_;
  const InstallRequest& request_;
  const Library& library_;
  Choice& choice_;
  Contents hinted_;
  Contents lone_;
  std::set<std::string> seen_;
  bool is_hopeless_ = false;
  bool is_best_ = false;
};

/// Any of the three hints may be null.
bool follow(Host& host, const InstallRequest& request, Choice& choice, const Hint* root, const Hint* include,
            const Hint* library) {
  Search search(host, request, choice);
  Strings places = search.take_hints(include != nullptr ? include->paths : Strings{},
                                     library != nullptr ? library->paths : Strings{});
  if (root != nullptr && (include == nullptr || library == nullptr)) places = root->paths;
  for (const std::string& place : places) {
    if (!is_present(place)) search.reject(place, "does not exist");
  }
  if (search.walk(places)) return true;
  return request.library->headers_apart && search.has_headers_alone() &&
         search.walk(wheel_places(host.machine, *request.library));
}

/// The first hint of each kind goes with the others. Where they fail, the first of all is left out.
bool follow_environment(Host& host, const InstallRequest& request, Choice& choice) {
  Hints hints = environment_hints(host.machine, *request.library);
  const auto first = [](const std::vector<Hint>& kind) { return kind.empty() ? nullptr : kind.data(); };
  for (std::vector<Hint>* kind : {&hints.includes, &hints.libraries, &hints.roots}) {
    for (; !kind->empty(); kind->erase(kind->begin())) {
      if (follow(host, request, choice, first(hints.roots), first(hints.includes), first(hints.libraries))) return true;
      const std::string& variable = kind->front().variable;
      choice.warnings.push_back(fmt::format("{}={} leads to no usable {}, so the search goes on", variable,
                                            host.machine.get(variable), request.library->title));
    }
  }
  return false;
}

}  // namespace

Choice choose(Host& host, const InstallRequest& request) {
  Choice choice;
  if (!follow_environment(host, request, choice) &&
      !Search(host, request, choice).walk(search_path_places(host.machine))) {
    Search(host, request, choice).walk(default_places(host.machine, *request.library));
  }
  const auto built_with = choice.install ? host.files.release_of(choice.install->file).platform_version : std::nullopt;
  const auto wanted = request.cuda_major ? request.cuda_major : choice.platform.cuda_major;
  if (is_for_cuda(*request.library) && built_with && wanted && (*built_with)[0] != *wanted) {
    choice.warnings.push_back(fmt::format("this {} was built for CUDA {}, and none that fits was built for CUDA {}",
                                          request.library->title, built_with->text(), *wanted));
  }
  return choice;
}

}  // namespace gpudeps
