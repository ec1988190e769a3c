#include "installs/flags.h"

#include <fmt/format.h>

#include "installs/sources.h"
#include "loader/search.h"

namespace gpudeps {
namespace {

/// The compiler ignores -I for these, and searches them last.
Strings system_include_folders(const Machine& machine) {
  const std::string main = machine.system_path("/usr/include");
  return {machine.system_path("/usr/local/include"), join_path(main, multiarch_triplet(system_cpu())), main};
}

/// Module systems set these. The compiler searches them before the system's, and ignores -I for the last two.
Strings environment_include_folders(const Machine& machine) {
  Strings folders;
  for (const char* variable : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
    append(folders, machine.paths_in(variable));
  return folders;
}

}  // namespace

FlagWriter::FlagWriter(Host& host, const Install& install, std::vector<Install> others)
    : host_(host), install_(install), others_(std::move(others)) {}

Strings FlagWriter::compile(const Headers& headers, const PlatformHeaders& platform) const {
  const Library& library = *install_.library;
  const Strings system = system_include_folders(host_.machine);
  const Strings from_environment = environment_include_folders(host_.machine);
  const std::string own = include_folder(library, headers);
  const std::string header = join_path(headers.folder, library.header);
  Strings flags;
  if (!contains(system, own)) flags.push_back("-I" + own);
  // Older programs include <rccl.h>.
  if (own != headers.folder) flags.push_back("-I" + headers.folder);

  Strings earlier;
  for (const Install& other : others_) {
    const std::string folder = other.headers ? include_folder(*other.library, *other.headers) : own;
    if (!contains_same_file(platform.include_folders, folder) && !contains(system, folder)) earlier.push_back(folder);
  }
  if (contains(system, own) || contains_same_file(from_environment, own)) {
    append(earlier, from_environment);
    append(earlier, platform.include_folders);
    if (contains(system, own)) earlier.insert(earlier.end(), system.begin(), std::ranges::find(system, own));
  }
  const auto has_another_copy = [&](const std::string& folder) {
    const std::string copy = folder + header.substr(own.size());
    return is_file(copy) && !same_file(copy, header);
  };
  // Read first, its include guard keeps the other copy out.
  if (std::ranges::any_of(earlier, has_another_copy)) append(flags, {"-include", header});

  for (const std::string& folder : platform.include_folders) {
    if (folder != own && !contains(system, folder)) append(flags, {"-isystem", folder});
  }
  for (const std::string_view definition : platform_table(library, "definitions")) {
    flags.push_back("-D" + std::string(definition));
  }
  return flags;
}

Strings FlagWriter::link() const {
  Strings flags;
  for (const std::string& stem : parts_with_role(*install_.library, Role::device)) {
    if (const std::string archive = join_path(install_.folder, stem + ".a"); is_file(archive)) flags.push_back(archive);
  }
  flags.push_back(install_.file);
  const auto name = parse_library_name(install_.file);
  if (name && !install_.parts.empty() && has_loose_parts(*install_.library, name->suffix)) {
    flags.emplace_back("-Wl,--push-state,--no-as-needed");
    append(flags, install_.parts);
    flags.emplace_back("-Wl,--pop-state");
  }
  if (!needs_search_path()) return flags;
  // -Wl splits at commas.
  if (has(install_.folder, ",")) {
    append(flags, {"-Xlinker", "-rpath", "-Xlinker", install_.folder});
  } else {
    flags.push_back("-Wl,-rpath," + install_.folder);
  }
  return flags;
}

Strings FlagWriter::link_warnings() const {
  Strings warnings;
  for (const Install& other : others_) {
    if (!hides(install_.folder, other) || !needs_search_path()) continue;
    warnings.push_back(fmt::format(
        "{} also holds another {} than the one in {}; a program that links both loads the one whose flags come first",
        install_.folder, other.library->title, other.folder));
  }
  return warnings;
}

bool FlagWriter::hides(const std::string& folder, const Install& install) const {
  const std::string copy = join_path(folder, name_of(install.file));
  return is_file(copy) && host_.files.release_of(copy).version != host_.files.release_of(install.file).version;
}

/// A folder that would hide another choice is left out if the loader comes to the install without it.
bool FlagWriter::needs_search_path() const {
  const std::string loader = usual_loader(system_cpu());
  if (!is_file(loader) ||
      std::ranges::none_of(others_, [&](const Install& other) { return hides(install_.folder, other); }) ||
      std::ranges::any_of(others_, [&](const Install& other) { return hides(other.folder, install_); })) {
    return true;
  }
  Glibc& glibc = host_.glibc(loader);
  const std::vector<SearchList> usual{{Via::cache, {}}, {Via::default_folder, glibc.default_folders()}};
  return std::ranges::any_of(install_.files(), [&](const std::string& file) {
    const auto found = search_library(host_, glibc, usual, name_of(file)).found;
    return !found || !same_file(found->path, file);
  });
}

}  // namespace gpudeps
