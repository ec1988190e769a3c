#include "trace/running.h"

#include "target/mappings.h"

namespace gpudeps {
namespace {

struct Mapped {
  Mapping mapping;
  LibraryName name;
  Binary* file = nullptr;
};

/// A file without a version of its own takes that of a core from the same folder: the mapped one, else the one on disk.
/// What lies beside a deleted file may be of any release.
Release release_of(Files& files, const Mapped& one, const std::vector<Mapped>& all) {
  if (one.file == nullptr) return {};
  Release own = one.mapping.deleted ? Release{one.file->identity().version} : files.release_of(one.mapping.readable);
  if (own.version && own.source != Release::Source::sibling) return own;
  for (const Mapped& other : all) {
    if (other.file != nullptr && other.name.library == one.name.library && other.name.file().role == Role::core &&
        other.mapping.deleted == one.mapping.deleted && other.name.major() == one.name.major() &&
        parent_of(other.mapping.path) == parent_of(one.mapping.path)) {
      return {other.file->identity().version, std::nullopt, Release::Source::sibling};
    }
  }
  return own;
}

/// A process may hold two whole copies of a library, so a file is mixed in only if no other of its name fits.
bool are_mixed(const std::vector<Load>& stack, const Load& first, const Load& second) {
  if (second.library != first.library || !first.version || !second.version) return false;
  const auto goes_with_any = [](const Load& load) {
    const LibraryFile& file = file_of(*load.library, load.part);
    return file.standalone || (file.role == Role::plugin && !file.opened_by);
  };
  if (goes_with_any(first) || goes_with_any(second)) return false;
  const auto fits = [&](const Load& load) {
    return load.library == second.library && load.part == second.part && load.version &&
           load.version->agrees_with(*first.version);
  };
  return (*first.version)[0] == (*second.version)[0] && std::ranges::none_of(stack, fits);
}

void note_mixes(Launch& launch) {
  for (const Load& first : launch.stack) {
    for (const Load& second : launch.stack) {
      const bool is_told = std::ranges::count(launch.mixes, first.library, &Mix::library) != 0;
      if (is_told || !first.version || !second.version || !are_mixed(launch.stack, first, second)) continue;
      launch.mixes.push_back({first.library, {first.path, *first.version}, {second.path, *second.version}});
    }
  }
}

}  // namespace

Launch trace_running(Host& host, uint64_t pid) {
  std::vector<Mapped> mapped;
  for (const Mapping& mapping : read_mappings(host.machine, pid)) {
    Binary* file = mapping.readable.empty() ? nullptr : host.files.at(mapping.readable);
    auto name = file != nullptr ? parse_library_name(file->dynamic().soname) : std::nullopt;
    if (!name) name = parse_library_name(mapping.path);
    if (name) mapped.push_back({mapping, *name, file});
  }

  Launch launch{.kind = Launch::Kind::process, .subject = "process " + std::to_string(pid), .is_named = true};
  for (const Mapped& one : mapped) {
    Load load;
    const auto major = one.name.major();
    load.name = major ? soname_of(*one.name.library, one.name.part, *major) : name_of(one.mapping.path);
    if (one.file != nullptr && !one.file->dynamic().soname.empty()) load.name = one.file->dynamic().soname;
    load.library = one.name.library;
    load.part = one.name.part;
    load.path = one.mapping.path;
    const Release release = release_of(host.files, one, mapped);
    load.version = release.version;
    load.version_source = release.source;
    load.via = Via::process;
    load.deleted = one.mapping.deleted;
    launch.stack.push_back(std::move(load));
  }
  note_mixes(launch);
  return launch;
}

}  // namespace gpudeps
