#include "installs/choice.h"

#include <fmt/format.h>

#include "installs/mixing.h"
#include "installs/sources.h"

namespace gpudeps {
namespace {

/// One walk through places, by the rules in the catalog's README.
class Search {
 public:
  Search(Host& host, const Wish& wish, Choice& choice)
      : host_(host), wish_(wish), library_(*wish.library), choice_(choice) {}

  /// Takes the halves that hints give in place of every home's own. Returns where to look for the other half.
  Strings give(const Strings& includes, const Strings& libraries) {
    Strings places;
    for (const std::string& path : libraries) {
      const Strings folders = is_file(path) ? Strings{parent_of(path)} : library_folders_at(library_, path);
      if (folders.empty()) reject(path, is_present(path) ? "holds no library" : "does not exist");
      append(given_.library_folders, folders);
      append(places, folders);
    }
    for (const std::string& path : includes) {
      const Halves halves = headers_at(library_, is_file(path) ? parent_of(path) : path);
      if (halves.headers.empty()) reject(path, is_present(path) ? "holds no usable header" : "does not exist");
      append(given_.headers, halves.headers);
      for (const Headers& headers : halves.headers) places.push_back(headers.folder);
    }
    is_hopeless_ = includes.empty() != given_.headers.empty() || libraries.empty() != given_.library_folders.empty();
    return places;
  }

  /// Returns whether an install passed in this group of places.
  bool walk(const Strings& places) {
    for (const std::string& place : is_hopeless_ ? Strings{} : places) {
      for (const std::string& home : homes_of(library_, place)) {
        if (!is_best_ && seen_.insert(real_path(home)).second) visit(home);
      }
    }
    return choice_.install.has_value();
  }

  void reject(const std::string& path, const std::string& reason) { add_once(choice_.rejections, path + " " + reason); }

 private:
  void visit(const std::string& home) {
    Halves halves = halves_at(library_, home);
    const std::string prefix = prefix_of(library_, home);
    if (!given_.headers.empty()) {
      halves.headers = given_.headers;
      if (halves.library_folders.empty()) halves.library_folders = library_folders_at(library_, prefix);
    }
    if (!given_.library_folders.empty()) {
      halves.library_folders = given_.library_folders;
      if (halves.headers.empty()) halves.headers = headers_at(library_, prefix).headers;
    }
    for (const Headers& bad : halves.bad_headers) reject(bad.file, bad.problem);

    if (!halves.headers.empty() && !halves.library_folders.empty()) {
      judge_pairs(halves.headers, halves.library_folders, false);
      return;
    }
    judge_pairs(halves.headers, lone_.library_folders, true);
    judge_pairs(lone_.headers, halves.library_folders, true);
    append(lone_.headers, halves.headers);
    append(lone_.library_folders, halves.library_folders);
    for (const Headers& headers : halves.headers) {
      reject(headers.file, fmt::format("is of {}, and has no library in its prefix", text_or(headers.version, "")));
    }
    for (const std::string& folder : halves.library_folders) {
      Strings versions;
      for (const Install& install : installs_in(host_, folder)) {
        if (install.library == &library_)
          versions.push_back(text_or(host_.files.release_of(install.file).version, "?"));
      }
      reject(folder, fmt::format("has {} {}, but no usable {} in its prefix", library_.title, join(versions, " and "),
                                 library_.header));
    }
  }

  void judge_pairs(const std::vector<Headers>& all_headers, const Strings& folders, bool are_strangers) {
    for (const Headers& headers : all_headers) {
      for (const std::string& folder : folders) {
        if (is_best_ || !headers.version) continue;
        Install install = install_at(library_, folder, soname_major(library_, *headers.version));
        install.headers = headers;
        if (passes(install, headers, *headers.version, are_strangers)) take(install, headers);
      }
    }
  }

  bool passes(const Install& install, const Headers& headers, const Version& version, bool are_strangers) {
    const auto refuse = [&](const std::string& path, const std::string& reason) {
      reject(path, reason);
      return false;
    };
    if (!wish_.version.allows(version)) {
      return refuse(headers.file,
                    fmt::format("is version {}, but {} is asked for", version.text(), wish_.version.text()));
    }
    const auto faults = faults_of(host_.files, install, host_cpu());
    if (!faults.empty()) return refuse(faults.front().path, faults.front().text);
    if (const auto mix = find_mix(host_.files, install.parts)) {
      return refuse(mix->second.path, fmt::format("is of release {}, but {} is of {}", mix->second.version.text(),
                                                  mix->first.path, mix->first.version.text()));
    }
    const Release& release = host_.files.release_of(install.file);
    if (release.version && *release.version != version) {
      return refuse(install.file, fmt::format("is of release {}, but the header {} is of {}", release.version->text(),
                                              headers.file, version.text()));
    }
    if (release.version) return true;
    if (are_strangers) return refuse(install.file, "has no readable version to tie it to " + headers.file);
    Binary& main = *host_.files.at(install.file);
    const auto is_core = [&](const std::string& path) {
      const auto name = parse_library_name(path);
      return name && contains(library_.core_parts, name->part);
    };
    const bool lacks_core =
        std::ranges::any_of(main.mentions().library_names, is_core) && std::ranges::none_of(install.parts, is_core);
    return !lacks_core || refuse(install.file, "is only a front library: its core part is not beside it");
  }

  void take(const Install& install, const Headers& headers) {
    const auto built_with = host_.files.release_of(install.file).platform_version;
    Platform platform = find_platform(host_.machine, library_, headers, built_with, wish_.cuda_major);
    const auto wanted = is_for_cuda(library_) && wish_.cuda_major ? wish_.cuda_major : platform.cuda_major;
    is_best_ = !wanted || (built_with && (*built_with)[0] == *wanted);
    if (!is_best_ && choice_.install) return;
    choice_.install = install;
    choice_.platform = std::move(platform);
  }

  Host& host_;
  const Wish& wish_;
  const Library& library_;
  Choice& choice_;
  Halves given_;
  Halves lone_;
  std::set<std::string> seen_;
  bool is_hopeless_ = false;
  bool is_best_ = false;
};

/// Any of the three hints may be null.
bool follow(Host& host, const Wish& wish, Choice& choice, const Hint* root, const Hint* include, const Hint* library) {
  Search search(host, wish, choice);
  Strings places =
      search.give(include != nullptr ? include->paths : Strings{}, library != nullptr ? library->paths : Strings{});
  if (root != nullptr && (include == nullptr || library == nullptr)) places = root->paths;
  for (const std::string& place : places) {
    if (!is_present(place)) search.reject(place, "does not exist");
    if (search.walk({place})) return true;
  }
  for (const Hint* hint : {root, include, library}) {
    if (hint == nullptr) continue;
    add_once(choice.warnings, fmt::format("{}={} leads to no usable {}, so the search goes on", hint->variable,
                                          host.machine.get(hint->variable), wish.library->title));
  }
  return false;
}

bool follow_environment(Host& host, const Wish& wish, Choice& choice) {
  const Hints hints = environment_hints(host.machine, *wish.library);
  const auto first = [](const std::vector<Hint>& kind) { return kind.empty() ? nullptr : kind.data(); };
  if ((!hints.includes.empty() || !hints.libraries.empty()) &&
      follow(host, wish, choice, first(hints.roots), first(hints.includes), first(hints.libraries))) {
    return true;
  }
  return std::ranges::any_of(hints.roots,
                             [&](const Hint& root) { return follow(host, wish, choice, &root, nullptr, nullptr); });
}

}  // namespace

Choice choose(Host& host, const Wish& wish) {
  Choice choice;
  if (!follow_environment(host, wish, choice)) {
    Search search(host, wish, choice);
    if (!search.walk(search_path_places(host.machine))) search.walk(default_places(host.machine, *wish.library));
  }
  const auto built_with = choice.install ? host.files.release_of(choice.install->file).platform_version : std::nullopt;
  const auto wanted = wish.cuda_major ? wish.cuda_major : choice.platform.cuda_major;
  if (is_for_cuda(*wish.library) && built_with && wanted && (*built_with)[0] != *wanted) {
    choice.warnings.push_back(fmt::format("this {} was built for CUDA {}, and none that fits was built for CUDA {}",
                                          wish.library->title, built_with->text(), *wanted));
  }
  return choice;
}

}  // namespace gpudeps
