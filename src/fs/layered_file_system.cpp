#include "fs/layered_file_system.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "fs/paths.h"

namespace gpudeps {
namespace {

std::nullopt_t fail_with(int error) {
  errno = error;
  return std::nullopt;
}

std::string with_slash(const std::string& folder) { return folder.ends_with('/') ? folder : folder + '/'; }

}  // namespace

void LayeredFileSystem::add(const std::string& path, AddedFile file) { added_[place_of(path)] = std::move(file); }

void LayeredFileSystem::hide(const std::string& path) { hidden_.insert(place_of(path)); }

std::string LayeredFileSystem::place_of(const std::string& path) const {
  const UseFileSystem own(*this);
  return join_path(real_path(parent_of(path)), name_of(path));
}

const LayeredFileSystem::AddedFile* LayeredFileSystem::added_at(const std::string& real) const {
  const auto found = added_.find(real);
  return found == added_.end() ? nullptr : &found->second;
}

std::optional<FileStatus> LayeredFileSystem::status_below(const std::string& real) const {
  // The kernel would end the path at a NUL, which may stand just after two dots.
  if (contains(real, '\0')) return fail_with(ENOENT);
  for (std::string path = real; path != "/"; path = parent_of(path)) {
    if (hidden_.contains(path)) return fail_with(ENOENT);
  }
  if (const auto known = folders_below_.find(real); known != folders_below_.end()) return known->second;
  const auto status = below_.status(root_ + real, false);
  if (status && status->type == FileType::folder) folders_below_.emplace(real, *status);
  return status;
}

std::optional<FileStatus> LayeredFileSystem::status_at(const std::string& real) const {
  const FileId id{UINT64_MAX, std::hash<std::string>()(real)};
  if (const AddedFile* file = added_at(real))
    return FileStatus{FileType::file, id, file->bytes.size(), 1, S_IFREG | (file->is_executable ? 0755U : 0644U)};
  const auto next = added_.lower_bound(with_slash(real));
  const auto status = status_below(real);
  if (status || next == added_.end() || !is_below(next->first, real)) return status;
  return FileStatus{FileType::folder, id, 0, 1, S_IFDIR | 0755U};
}

std::optional<std::string> LayeredFileSystem::step_to(const std::string& path) const {
  const auto status = status_at(path);
  if (!status) return std::nullopt;
  return status->type == FileType::link ? below_.link_target(root_ + path) : "";
}

std::optional<FileStatus> LayeredFileSystem::status(const std::string& path, bool follow_link) const {
  const auto real = resolve(path, follow_link);
  return real ? status_at(*real) : std::nullopt;
}

std::optional<std::string> LayeredFileSystem::link_target(const std::string& path) const {
  const auto real = resolve(path, false);
  const auto target = real ? step_to(*real) : std::nullopt;
  return target == "" ? fail_with(EINVAL) : target;
}

std::optional<std::vector<FolderEntry>> LayeredFileSystem::list(const std::string& folder) const {
  const auto real = resolve(folder);
  if (!real) return std::nullopt;
  if (added_at(*real) != nullptr) return fail_with(ENOTDIR);
  const std::string start = with_slash(*real);
  std::vector<FolderEntry> entries;
  if (status_below(*real)) {
    auto below = below_.list(root_ + *real);
    if (!below) return std::nullopt;
    entries = std::move(*below);
  }
  std::map<std::string, FileType> added;
  for (auto file = added_.lower_bound(start); file != added_.end() && file->first.starts_with(start); ++file) {
    const size_t slash = file->first.find('/', start.size());
    added.emplace(file->first.substr(0, slash), slash == std::string::npos ? FileType::file : FileType::folder);
  }
  std::erase_if(entries, [&](const FolderEntry& entry) {
    return hidden_.contains(start + entry.name) || added.contains(start + entry.name);
  });
  for (const auto& [path, type] : added) entries.push_back({name_of(path), type});
  return entries;
}

std::optional<Region> LayeredFileSystem::open(const std::string& path) const {
  const auto real = resolve(path);
  if (!real) return std::nullopt;
  const AddedFile* file = added_at(*real);
  return file != nullptr ? file->bytes : below_.open(root_ + *real);
}

std::optional<std::string> LayeredFileSystem::read(const std::string& path, uint64_t most) const {
  const auto real = resolve(path);
  if (!real) return std::nullopt;
  const AddedFile* file = added_at(*real);
  return file != nullptr ? file->bytes.peek(0, most) : below_.read(root_ + *real, most);
}

bool LayeredFileSystem::allows(const std::string& path, int rights) const {
  const auto real = resolve(path);
  const auto status = real ? status_at(*real) : std::nullopt;
  if (!status) return false;
  if (status->id.device != UINT64_MAX) return below_.allows(root_ + *real, rights);
  errno = EACCES;
  return (rights & X_OK) == 0 || (status->mode & S_IXUSR) != 0;
}

Mount LayeredFileSystem::mount_of(const std::string& path) const {
  const auto real = resolve(path);
  return real ? below_.mount_of(root_ + *real) : Mount();
}

bool LayeredFileSystem::has_capabilities(const std::string& path) const {
  const auto real = resolve(path);
  return real && below_.has_capabilities(root_ + *real);
}

RootedFileSystem::RootedFileSystem(const FileSystem& below, std::string root)
    : LayeredFileSystem(below, std::move(root)) {
  for (const char* kernel_view : {"/proc", "/sys", "/dev"}) hide(kernel_view);
}

bool RootedFileSystem::allows(const std::string& path, int rights) const {
  const auto file = status(path, true);
  if (!file) return false;
  // What this user cannot read is not examined, and that has to be said.
  if ((rights & R_OK) != 0) return LayeredFileSystem::allows(path, file->type == FileType::folder ? R_OK | X_OK : R_OK);
  errno = EACCES;
  return (rights & X_OK) == 0 || (file->mode & 0111) != 0;
}

}  // namespace gpudeps
