#include "trace/labels.h"

#include "target/hardware.h"
#include "trace/cuda_major.h"

namespace gpudeps {
namespace {

Strings searched_places(const Process& process, const Request& request) {
  Strings folders;
  std::set<std::string> seen;
  const auto add = [&](const std::string& place) {
    if (seen.insert(place).second) folders.push_back(place);
  };
  if (has(request.name, "/")) return folders;
  for (const SearchList& list : process.search_lists(request.requester)) {
    if (list.via == Via::cache) add(process.glibc().cache_path());
    for (const std::string& folder : list.folders) add(process.host().machine.absolute(folder));
  }
  return folders;
}

/// A file that is preloaded, or opened by path, goes by its SONAME. An impostor keeps the name that it claims.
std::string name_by_soname(const Object& object, const Request& request, const LibraryName& library) {
  const std::string& soname = object.file->dynamic().soname;
  const auto own = parse_library_name(soname);
  const bool is_impostor = !own || own->library != library.library || own->part != library.part ||
                           (library.suffix && own->major() != library.major());
  return soname.empty() || (is_impostor && parse_library_name(request.name)) ? name_of(object.path) : soname;
}

}  // namespace

std::optional<LibraryName> library_name_of(const Object& object) {
  if (object.file == nullptr) return std::nullopt;
  const std::string& soname = object.file->dynamic().soname;
  return parse_library_name(soname.empty() ? object.path : soname);
}

std::optional<LibraryName> library_of(const Process& process, const Request& request) {
  if (auto asked = parse_library_name(request.name)) return asked;
  if (!request.object) return std::nullopt;
  const Object& object = process.objects()[*request.object];
  if (auto found = library_name_of(object)) return found;
  // LD_PRELOAD can put a file of any name in a library's place.
  if (request.kind != Request::Kind::preload || object.file->identity().library == nullptr) return std::nullopt;
  return LibraryName{object.file->identity().library, "", std::nullopt};
}

bool is_driver(const Library* library) {
  static const Library* const driver = parse_library_name(driver_library)->library;
  return library == driver;
}

Load load_for(const Process& process, const Request& request, const Step& step) {
  Host& host = process.host();
  const bool opened = request.kind == Request::Kind::opened;
  const auto library = library_of(process, request);
  Load load{request.name, library ? library->library : nullptr, library ? library->part : ""};
  load.asked_by = host.tidy(process.objects()[request.requester].path);
  if (request.kind == Request::Kind::needed || step.manner == Step::Manner::part) load.needed_by = load.asked_by;
  // The loader only warns about a preload that it cannot use.
  load.stakes =
      request.kind == Request::Kind::preload && !request.object ? step.stakes.then(Reach::guarded) : step.stakes;
  load.is_borrowed = !step.borrowed_from.empty();
  load.passed_over = request.search.passed_over;
  const auto& found = request.search.found;
  if (!request.object || !found) {
    if (found) load.refused = {host.tidy(found->path), found->via};
    load.searched = searched_places(process, request);
    return load;
  }

  const Object& object = process.objects()[*request.object];
  load.path = host.tidy(object.path);
  load.via =
      opened && step.manner == Step::Manner::preload && found->via == Via::path ? Via::package_preload : found->via;
  if (!library) return load;
  const Release& release = host.files.release_of(load.path);
  load.version = release.version;
  load.version_source = release.source;
  if (release.platform_version && !is_driver(load.library)) {
    load.platform_major = (*release.platform_version)[0];
    if (const Binary* asker = process.objects()[request.requester].file)
      load.askers_platform_major = runtime_major_of(*asker, is_for_cuda(*load.library));
  }
  if (request.kind == Request::Kind::preload || (opened && step.manner != Step::Manner::later)) {
    load.name = name_by_soname(object, request, *library);
  }
  return load;
}

Fault absence_of(const Process& process, const Step& step) {
  Process scratch = process;
  const size_t request = scratch.open(step.name, step.caller);
  const Load load = load_for(scratch, scratch.requests()[request], step);
  Fault fault{{FaultKind::not_found}, step.stakes, load.asked_by, load};
  fault.is_opened_later = true;
  return fault;
}

void add_hidden_copies(Load& load, const Process& process, const Request& request) {
  if (has(load.name, "/")) return;
  Host& host = process.host();
  const Binary* own = load.path.empty() ? nullptr : host.files.at(load.path);
  for (const Candidate& other :
       all_candidates(host, process.glibc(), process.search_lists(request.requester), load.name)) {
    const Binary* file = host.files.at(other.path);
    const auto is_same = [&](const Candidate& known) { return host.files.at(known.path) == file; };
    if (file != own && std::ranges::none_of(load.hidden, is_same))
      load.hidden.push_back({host.tidy(other.path), other.via});
  }
}

}  // namespace gpudeps
