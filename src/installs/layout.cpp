#include "installs/layout.h"

#include <fnmatch.h>

#include <regex>

#include "fs/paths.h"

namespace gpudeps {
namespace {

/// `folder` without the longest of the patterns that it ends in. Any CPU's folders count.
std::string strip_ending(const Library& library, const std::string& folder, const Strings& patterns) {
  std::string shortest = folder;
  for (const std::string& entry : patterns) {
    const std::string pattern =
        expand(library, replace_all(replace_all(entry, "{triplet}", "*-linux-*"), "{cpu}", "*"));
    std::string above = folder;
    for (size_t depth = words(pattern, "/").size(); depth > 0; --depth) above = parent_of(above);
    const std::string ending = folder.substr(std::min(above.size() + (above == "/" ? 0 : 1), folder.size()));
    if (fnmatch(pattern.c_str(), ending.c_str(), FNM_PATHNAME) == 0 && above.size() < shortest.size()) shortest = above;
  }
  return shortest;
}

}  // namespace

std::string expand(const Library& library, std::string_view pattern) {
  std::string text =
      replace_all(replace_all(std::string(pattern), "{name}", library.name), "{package}", library.package);
  if (!has(text, "{")) return text;
  const Cpu cpu = system_cpu();
  return replace_all(replace_all(text, "{cpu}", cpu_folder_name(cpu)), "{triplet}", multiarch_triplet(cpu));
}

Strings below(const Library& library, const std::string& base, TextList patterns) {
  Strings found;
  for (const std::string_view pattern : patterns) {
    for (const std::string& path : glob_below(base, expand(library, pattern))) found.push_back(tidy_path(path));
  }
  return found;
}

std::string prefix_of(const Library& library, const std::string& folder) {
  Strings patterns;
  for (const TextList table :
       {places("include_dirs"), places("library_dirs"), library.include_dirs, library.library_dirs}) {
    for (const std::string_view entry : table) {
      if (entry.starts_with("include") || entry.starts_with("lib")) patterns.emplace_back(entry);
    }
  }
  return strip_ending(library, folder, patterns);
}

Strings prefixes_at(const Library& library, const std::string& place) {
  if (!is_folder(place)) return {};
  Strings prefixes{place};
  append(prefixes, below(library, place, places("sub_prefixes")));
  append(prefixes, below(library, place, library.wheel_dirs));
  return prefixes;
}

Strings library_dirs_at(const Library& library, const std::string& prefix) {
  Strings folders = below(library, prefix, places("library_dirs"));
  append(folders, below(library, prefix, library.library_dirs));
  return folders;
}

bool is_file_of(const Library& library, const std::string& name) {
  if (name.ends_with(".a"))
    return find_file(library, name.substr(0, std::min(name.find("_static"), name.size() - 2))) != nullptr;
  const auto parsed = parse_library_name(name);
  return parsed && parsed->library == &library && !parsed->bundled && parsed->file().role != Role::plugin;
}

Contents headers_at(const Library& library, const std::string& prefix) {
  Strings folders = below(library, prefix, places("include_dirs"));
  append(folders, below(library, prefix, library.include_dirs));
  Contents contents;
  for (const std::string& folder : folders) {
    if (!is_present(join_path(folder, library.header))) continue;
    Headers headers = read_headers(library, folder);
    (headers.version ? contents.headers : contents.bad_headers).push_back(std::move(headers));
  }
  // Beside a usable header, one without a version is only a wrapper.
  if (!contents.headers.empty()) contents.bad_headers.clear();
  return contents;
}

Strings library_folders_at(const Library& library, const std::string& prefix) {
  Strings folders;
  for (const std::string& folder : library_dirs_at(library, prefix)) {
    if (contains_same_file(folders, folder)) continue;
    const auto is_ours = [&](const std::string& name) { return is_file_of(library, name); };
    if (std::ranges::any_of(names_in(folder, common_start(library)), is_ours)) folders.push_back(folder);
  }
  return folders;
}

Contents contents_of(const Library& library, const std::string& prefix) {
  Contents contents = headers_at(library, prefix);
  Strings folders = library_folders_at(library, prefix);
  if (const std::string above = prefix_of(library, prefix); above != prefix) {
    if (contents.headers.empty() && !folders.empty()) contents = headers_at(library, above);
    if (folders.empty() && !contents.headers.empty()) folders = library_folders_at(library, above);
  }
  contents.library_folders = std::move(folders);
  return contents;
}

std::string without_match(const Library& library, const std::string& text, std::string_view expression) {
  return std::regex_replace(text, std::regex(expand(library, expression)), "");
}

std::string origin_of(const Machine& machine, const Library& library, const std::string& file) {
  const std::string real = real_path(file);
  const std::string prefix = strip_ending(library, prefix_of(library, parent_of(real)), {"nvidia/*", "targets/*"});
  const std::string on_machine = real.substr(is_below(real, machine.root) ? machine.root.size() : 0);
  std::string evidence = on_machine;
  for (const std::string& marker : below(library, prefix, places("origin_markers"))) evidence += ";" + name_of(marker);
  std::string origin;
  for (size_t i = 0; i < places("origins").size(); ++i) {
    if (without_match(library, evidence, places("origin_patterns")[i]) != evidence) origin = places("origins")[i];
  }
  return origin;
}

}  // namespace gpudeps
