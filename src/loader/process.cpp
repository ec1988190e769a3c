#include "loader/process.h"

#include <sys/stat.h>

#include "fs/paths.h"
#include "loader/secure_execution.h"
#include "util/limits.h"

namespace gpudeps {
namespace {

bool is_set_user_id(const std::string& path) { return (file_status(path).value_or(FileStatus{}).mode & S_ISUID) != 0; }

}  // namespace

Process::Process(Host& host, const std::string& program) : host_(&host), secure_(starts_in_secure_mode(program)) {
  Binary* file = host.files.at(program);
  if (file == nullptr || file->state() != Binary::State::loadable) throw InputError("it is no usable ELF program");
  glibc_ = &host.glibc(file->dynamic().interpreter);
  start(file, real_path(program));
}

Process::Process(Host& host, const Cpu& cpu) : host_(&host), glibc_(&host.glibc(usual_loader(cpu))) {
  start(nullptr, "");
}

void Process::start(Binary* program, const std::string& path) {
  add_object(program, path, std::nullopt, 0);
  add_object(host_->files.at(glibc_->path()), glibc_->path(), std::nullopt, 0);
  if (!secure_) library_path_ = search_path(host_->machine.get("LD_LIBRARY_PATH"), ":;", 0);
  for (const std::string& name : words(host_->machine.get("LD_PRELOAD"), " :")) preload(name, Via::preload_variable);
  for (const std::string& name : glibc_->preloads()) preload(name, Via::preload_file);
  load_needs(0);
  for (Object& object : objects_) object.global = true;
}

void Process::preload(const std::string& name, Via via) {
  if (secure_ && via == Via::preload_variable && has(name, "/")) return;
  if (secure_ && !has(name, "/")) {
    const SearchResult result = search_library(*host_, *glibc_, search_lists(0), name);
    if (!result.found || result.found->via == Via::cache || !is_set_user_id(result.found->path)) return;
  }
  auto& found = requests_[request(Request::Kind::preload, name, 0)].search.found;
  if (found && found->via != Via::loaded) found->via = via;
}

size_t Process::open(const std::string& name, size_t caller, bool global) {
  const size_t first = objects_.size();
  const size_t index = request(Request::Kind::opened, name, caller);
  load_needs(first);
  if (const auto opened = requests_[index].object; opened && global) {
    for (const size_t object : closure(*opened)) objects_[object].global = true;
  }
  return index;
}

size_t Process::request(Request::Kind kind, const std::string& name, size_t requester) {
  Request request{kind, name, requester, {}, std::nullopt};
  const bool expands = kind == Request::Kind::needed || has(name, "/");
  const std::string wanted = expands ? glibc_->expand(name, parent_of(objects_[requester].path)) : name;
  if (const auto known = by_name_.find(wanted); known != by_name_.end()) {
    request.object = known->second;
    request.search.found = {objects_[known->second].path, Via::loaded};
  } else {
    request.search = search_library(*host_, *glibc_, search_lists(requester), wanted);
    Binary* file = request.search.found ? host_->files.at(request.search.found->path) : nullptr;
    if (const auto same = by_file_.find(file); file != nullptr && same != by_file_.end()) {
      request.object = same->second;
    } else if (file != nullptr && file->state() == Binary::State::loadable && !file->dynamic().is_executable) {
      const bool opened = kind == Request::Kind::opened;
      request.object = add_object(file, request.search.found->path, opened ? std::nullopt : std::optional(requester),
                                  opened ? objects_.size() : objects_[requester].root);
    }
    if (request.object) by_name_.emplace(wanted, *request.object);
  }
  if (request.object && kind == Request::Kind::needed) objects_[requester].needs.emplace_back(name, *request.object);
  requests_.push_back(std::move(request));
  return requests_.size() - 1;
}

size_t Process::add_object(Binary* file, const std::string& path, std::optional<size_t> parent, size_t root) {
  const size_t index = objects_.size();
  require_at_most(index + 1, limits::loaded_objects, "objects in one process");
  objects_.push_back({file, path, {}, {}, parent, root, false, {}});
  if (file == nullptr) return index;
  const Dynamic& dynamic = file->dynamic();
  objects_[index].runpath = search_path(dynamic.runpath.value_or(""), ":", index);
  if (!dynamic.runpath) objects_[index].rpath = search_path(dynamic.rpath.value_or(""), ":", index);
  by_file_.emplace(file, index);
  if (!dynamic.soname.empty()) by_name_.emplace(dynamic.soname, index);
  return index;
}

void Process::load_needs(size_t first) {
  for (size_t index = first; index < objects_.size(); ++index) {
    if (objects_[index].file == nullptr) continue;
    for (const std::string& name : objects_[index].file->dynamic().needed) request(Request::Kind::needed, name, index);
  }
}

std::optional<size_t> Process::loaded_as(const std::string& name) const {
  const auto known = by_name_.find(name);
  return known == by_name_.end() ? std::nullopt : std::optional(known->second);
}

std::optional<size_t> Process::first_request_for(size_t object) const {
  const auto found = std::ranges::find(requests_, object, &Request::object);
  return found == requests_.end() ? std::nullopt : std::optional(static_cast<size_t>(found - requests_.begin()));
}

std::optional<std::string> Process::locate(const std::string& name, size_t caller) const {
  if (const auto known = loaded_as(name)) return objects_[*known].path;
  const auto found = search_library(*host_, *glibc_, search_lists(caller), name).found;
  return found ? std::optional(found->path) : std::nullopt;
}

void Process::return_to(Mark mark) {
  requests_.resize(mark.requests);
  objects_.resize(mark.objects);
  const auto is_later = [&](const auto& entry) { return entry.second >= mark.objects; };
  std::erase_if(by_name_, is_later);
  std::erase_if(by_file_, is_later);
}

Strings Process::search_path(std::string_view text, std::string_view separators, size_t owner) const {
  if (text.empty()) return {};
  const Strings entries = split(text, separators);
  require_at_most(entries.size(), limits::search_folders, "folders in a search path");
  const std::string origin = parent_of(objects_[owner].path);
  Strings folders;
  for (const std::string& entry : entries) {
    std::string folder = glibc_->expand(entry, origin);
    while (folder.size() > 1 && folder.ends_with('/')) folder.pop_back();
    if (const size_t token = std::min(entry.find("$ORIGIN"), entry.find("${ORIGIN}"));
        secure_ && token != std::string::npos) {
      const std::string folded = normal_path(folder) + "/";
      const auto holds = [&](const std::string& trusted) { return is_below(folded, trusted); };
      if (token != 0 || (owner == 0 && std::ranges::none_of(glibc_->default_folders(), holds))) continue;
    }
    folders.push_back(std::move(folder));
  }
  return folders;
}

std::vector<SearchList> Process::search_lists(size_t requester) const {
  const Object& asker = objects_[requester];
  std::vector<SearchList> lists;
  if (asker.file == nullptr || !asker.file->dynamic().runpath) {
    for (std::optional<size_t> owner = requester; owner && *owner != 0; owner = objects_[*owner].parent) {
      if (!objects_[*owner].rpath.empty()) lists.push_back({Via::rpath, objects_[*owner].rpath});
    }
    lists.push_back({Via::rpath, objects_[0].rpath});
  }
  const bool no_defaults = asker.file != nullptr && (asker.file->dynamic().tag(DT_FLAGS_1) & DF_1_NODEFLIB) != 0;
  lists.push_back({Via::library_path, library_path_});
  lists.push_back({Via::runpath, asker.runpath});
  lists.push_back({Via::beside, beside_});
  lists.push_back({Via::cache, {}, no_defaults});
  if (!no_defaults) lists.push_back({Via::default_folder, glibc_->default_folders()});
  return lists;
}

std::vector<size_t> Process::closure(size_t object) const {
  std::vector<size_t> order{object};
  std::vector<bool> seen(objects_.size());
  seen[object] = true;
  for (size_t next = 0; next < order.size(); ++next) {
    for (const auto& [name, need] : objects_[order[next]].needs) {
      if (!seen[need]) order.push_back(need);
      seen[need] = true;
    }
  }
  return order;
}

std::vector<size_t> Process::scope(size_t object) const {
  std::vector<size_t> order;
  for (size_t index = 0; index < objects_.size(); ++index) {
    if (objects_[index].global) order.push_back(index);
  }
  for (const size_t local : closure(objects_[object].root)) {
    if (!objects_[local].global) order.push_back(local);
  }
  return order;
}

}  // namespace gpudeps
