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

bool is_primary(const std::optional<LibraryName>& name) { return name && name->library->is_primary; }

bool is_driver(const Library* library) {
  static const Library* const driver = parse_library_name(driver_library)->library;
  return library == driver;
}

bool calls_a_primary(const Object& importer, std::string_view symbol) {
  const auto is_its = [&](const Library& library) { return library.is_primary && is_function_of(library, symbol); };
  return !symbol.starts_with("_Z") && std::ranges::any_of(libraries_with_module, is_its) &&
         !is_primary(library_name_of(importer));
}

Load load_for(const Process& process, const Request& request, const Circumstances& how) {
  Host& host = process.host();
  const bool opened = request.kind == Request::Kind::opened;
  const auto library = library_of(process, request);
  Load load{request.name, library ? library->library : nullptr, library ? library->part : ""};
  load.asked_by = host.tidy(process.objects()[request.requester].path);
  if (request.kind == Request::Kind::needed || how.opens_parts) load.needed_by = load.asked_by;
  load.need = request.kind == Request::Kind::preload && !request.object ? Need::doubtful : how.need;
  // No package can do without a primary library that it links.
  if (load.need == Need::for_gpu && load.is_primary() && !opened) load.need = Need::required;
  load.passed_over = request.search.passed_over;
  const auto& found = request.search.found;
  if (!request.object || !found) {
    if (found) load.refused = {host.tidy(found->path), found->via};
    load.searched = searched_places(process, request);
    return load;
  }

  const Object& object = process.objects()[*request.object];
  load.path = host.tidy(object.path);
  load.via = opened && how.is_preload && found->via == Via::path ? Via::package_preload : found->via;
  if (!library) return load;
  const Release& release = host.files.release_of(load.path);
  load.version = release.version;
  load.version_source = release.source;
  if (release.platform_version && is_for_cuda(*load.library) && !is_driver(load.library)) {
    load.cuda_major = (*release.platform_version)[0];
    if (const Binary* asker = process.objects()[request.requester].file) load.askers_cuda_major = cuda_major_of(*asker);
  }
  if (request.kind == Request::Kind::preload || (opened && !how.is_spelling)) {
    load.name = name_by_soname(object, request, *library);
  }
  if (library->part.empty()) load.libcuda = process.locate(driver_library, *request.object).value_or("");
  return load;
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
