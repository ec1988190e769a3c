#include "installs/install.h"

#include "installs/layout.h"
#include "packages/python_environment.h"

namespace gpudeps {
namespace {

/// The headers of the install's major, and of its very release where a prefix has several.
std::optional<Headers> headers_for(Files& files, const Install& install, std::optional<unsigned> major) {
  const Library& library = *install.library;
  const auto release = files.release_of(install.file).version;
  std::optional<Headers> best;
  for (const std::string& folder : {install.folder, parent_of(real_path(install.file))}) {
    // A source tree keeps its libraries in folders such as src/Release, whose names tell nothing.
    for (const std::string& prefix : {prefix_of(library, folder), folder, parent_of(folder)}) {
      if (prefix == parent_of(folder) && !contains(library_folders_at(library, prefix), folder)) continue;
      for (const Headers& headers : headers_at(library, prefix).headers) {
        if (headers.version == release) return headers;
        if (!best && headers.version && (!major || soname_major(library, *headers.version) == *major)) best = headers;
      }
    }
  }
  return best;
}

std::optional<std::string> archive_in(const Library& library, const std::string& folder) {
  Strings stems{file_stem(library)};
  append(stems, parts_with_role(library, Role::core));
  for (const std::string& stem : stems) {
    for (const std::string_view pattern : places("static_names")) {
      const Strings found =
          glob_below(folder, replace_all(replace_all(std::string(pattern), "lib{stem}", stem), "{major}", "*"));
      if (!found.empty()) return found.front();
    }
  }
  return std::nullopt;
}

/// The numbers in the SONAMEs of a folder's main files, and of the parts that work alone.
std::set<unsigned> majors_among(const Library& library, const Strings& names) {
  std::set<unsigned> majors;
  for (const std::string& name : names) {
    const auto parsed = name.starts_with(common_start(library)) ? parse_library_name(name) : std::nullopt;
    if (!parsed || parsed->library != &library || !parsed->suffix) continue;
    const unsigned major = (*parsed->suffix)[0];
    if ((parsed->part.empty() || parsed->file().standalone) && name == soname_of(library, parsed->part, major)) {
      majors.insert(major);
    }
  }
  return majors;
}

void put_standalone_part_first(Install& install) {
  const auto part = std::ranges::find_if(install.parts, [](const std::string& path) {
    const auto name = parse_library_name(path);
    return name && name->file().standalone;
  });
  if (part == install.parts.end()) return;
  install.file = *part;
  install.parts.erase(part);
}

std::string describe_other(const std::string& path, Binary& file) {
  const std::string& soname = file.dynamic().soname;
  const std::string real = real_path(path);
  std::string text = soname.empty() ? "some other library" : soname;
  if (const Library* library = file.identity().library) text.append(" (").append(library->title).append(")");
  return name_of(real) == name_of(path) ? text : text + ", by a link to " + real;
}

}  // namespace

Strings Install::files() const {
  Strings all{file};
  append(all, parts);
  return all;
}

Install install_at(const Library& library, const std::string& folder, unsigned major) {
  Install install{&library, folder, join_path(folder, soname_of(library, "", major)), {}, std::nullopt};
  for (const std::string& name : library.files.size() > 1 ? names_in(folder, common_start(library)) : Strings{}) {
    const auto parsed = parse_library_name(name);
    if (!parsed || parsed->library != &library || name != soname_of(library, parsed->part, major)) continue;
    if (parsed->file().role == Role::core) install.parts.insert(install.parts.begin(), join_path(folder, name));
    if (parsed->file().role == Role::part) install.parts.push_back(join_path(folder, name));
  }
  return install;
}

std::vector<Install> installs_in(Host& host, const std::string& folder) {
  const Strings names = names_in(folder, "lib");
  std::vector<Install> installs;
  for (const Library& library : libraries_with_module) {
    const std::set<unsigned> majors = majors_among(library, names);
    for (const unsigned major : majors) {
      Install& install = installs.emplace_back(install_at(library, folder, major));
      if (!is_present(install.file)) put_standalone_part_first(install);
      install.headers = headers_for(host.files, install, major);
    }
    const auto is_its_archive = [&](const std::string& name) {
      return name.ends_with(".a") && is_file_of(library, name);
    };
    if (!majors.empty() || std::ranges::none_of(names, is_its_archive)) continue;
    if (const auto archive = archive_in(library, folder)) {
      Install& install = installs.emplace_back(Install{&library, folder, *archive, {}, std::nullopt});
      install.headers = headers_for(host.files, install, std::nullopt);
    }
  }
  return installs;
}

bool is_same_install(const Install& one, const Install& other) { return without_repeats({one, other}).size() == 1; }

std::vector<Install> without_repeats(const std::vector<Install>& installs) {
  std::vector<Install> kept;
  std::map<std::tuple<std::string, std::string, FileId>, size_t> index_of;
  for (const Install& install : installs) {
    const std::string real = real_path(join_path(real_path(install.folder), name_of(install.file)));
    const auto site = site_folder_holding(real);
    const auto id = file_id(real);
    const auto [slot, is_new] =
        index_of.try_emplace({name_of(install.file), site && id ? *site : real, id.value_or(FileId{})}, kept.size());
    if (is_new) {
      kept.push_back(install);
    } else if (!kept[slot->second].headers && install.headers) {
      kept[slot->second] = install;
    }
  }
  return kept;
}

std::optional<FileFault> fault_of(Files& files, const std::string& path, const LibraryName& claimed, const Cpu& cpu) {
  if (auto fault = reason_to_pass_over(files, path, cpu)) {
    // Nothing searches for an install's own files.
    if (fault->kind == FaultKind::not_found) fault->kind = FaultKind::damaged;
    return fault;
  }
  Binary& file = *files.at(path);
  if (file.cpu().value_or(cpu) != cpu) return built_for_another_cpu(path, *file.cpu(), cpu);
  const Identity& identity = file.identity();
  const bool is_shared_library = file.state() == Binary::State::loadable && !file.dynamic().is_executable;
  if (!file.problem().empty() || !(path.ends_with(".a") ? file.is_archive() : is_shared_library))
    return reason_to_refuse(path, file);
  const auto soname = parse_library_name(file.dynamic().soname);
  // A name with the whole release, as libcupti.so.2025.1.1, need not start like the SONAME.
  const bool claims_a_major = claimed.suffix && claimed.suffix->size() < 3;
  const bool is_other_file =
      soname && (soname->part != claimed.part || (claims_a_major && soname->major() != claimed.major()));
  // Only a main file that programs are built against has more than its SONAME to be known by.
  const bool cannot_be_told = (!claimed.part.empty() || !claimed.library->has_module) && identity.library == nullptr &&
                              (file.dynamic().soname.empty() || claimed.file().role == Role::plugin);
  if ((identity.library != claimed.library && !cannot_be_told) || is_other_file) {
    return FileFault{FaultKind::wrong_library, path, "is really " + describe_other(path, file)};
  }
  return std::nullopt;
}

std::vector<FileFault> faults_of(Files& files, const Install& install, const Cpu& cpu) {
  std::vector<FileFault> faults;
  for (const std::string& path : install.files()) {
    const LibraryName claimed = parse_library_name(path).value_or(LibraryName{install.library, "", std::nullopt});
    if (auto fault = fault_of(files, path, claimed, cpu)) faults.push_back(std::move(*fault));
  }
  return faults;
}

}  // namespace gpudeps
