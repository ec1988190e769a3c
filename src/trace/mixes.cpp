#include "trace/mixes.h"

#include "trace/labels.h"

namespace gpudeps {
namespace {

void add_if_mixed(Launch& launch, const Process& process, const Object& asker, const Candidate& found, Stakes stakes) {
  const auto own = library_name_of(asker);
  const auto other = parse_library_name(found.path);
  if (!own || !other || own->library != other->library || has_opened_parts(*own->library)) return;
  if (const auto files = find_mix(process.host().files, {tidy_path(asker.path), tidy_path(found.path)})) {
    launch.mixes.push_back({own->library, files->first, files->second, found.via, "", stakes});
  }
}

/// The reason of the request that brought the object in, since later ones only find it loaded.
Candidate origin_of_object(const Process& process, size_t object) {
  const auto first = process.first_request_for(object);
  return {process.objects()[object].path, first ? process.requests()[*first].search.found->via : Via::loaded};
}

/// Those that a main file names, and those beside it, since it may put a name together when it runs.
Strings plugins_of(const Object& main, const Library& library) {
  const auto is_opened = [](const LibraryFile& file) { return file.role == Role::plugin && file.opened_by; };
  if (std::ranges::none_of(library.files, is_opened)) return {};
  Strings names = names_in(parent_of(main.path));
  for (const std::string& name : main.file->mentions().library_names) add_once(names, name);
  std::erase_if(names, [&](const std::string& text) {
    const auto name = parse_library_name(text);
    return !name || name->library != &library || !is_opened(name->file()) || !name->suffix || name->suffix->size() != 1;
  });
  return names;
}

}  // namespace

void record_mixes(Launch& launch, const Process& process, Process::Mark mark, Process::Mark end, Stakes stakes) {
  const auto& objects = process.objects();
  for (const Request& request : std::span(process.requests()).subspan(mark.requests, end.requests - mark.requests)) {
    if (request.kind != Request::Kind::needed || !request.object || !parse_library_name(request.name)) continue;
    add_if_mixed(launch, process, objects[request.requester], origin_of_object(process, *request.object), stakes);
  }
  for (size_t index = mark.objects; index < end.objects; ++index) {
    const auto name = library_name_of(objects[index]);
    for (const std::string& plugin :
         name && name->part.empty() ? plugins_of(objects[index], *name->library) : Strings{}) {
      const auto found = search_library(process.host(), process.glibc(), process.search_lists(index), plugin).found;
      if (found) add_if_mixed(launch, process, objects[index], *found, stakes);
    }
  }
}

}  // namespace gpudeps
