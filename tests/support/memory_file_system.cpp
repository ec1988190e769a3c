#include "support/memory_file_system.h"

#include <unistd.h>

#include <cerrno>
#include <ranges>

#include "fs/paths.h"

namespace gpudeps::testing {

MemoryFileSystem::MemoryFileSystem() { nodes_["/"].status.type = FileType::folder; }

MemoryFileSystem::Node& MemoryFileSystem::add(const std::string& path, FileType type, std::string content) {
  if (!status(parent_of(path), true)) add_folder(parent_of(path));
  const FileStatus status{type, {1, ++last_inode_}, content.size(), 1, 0644};
  return nodes_[join_path(resolve(parent_of(path)).value(), name_of(path))] = {status, std::move(content)};
}

MemoryFileSystem::Node& MemoryFileSystem::add_file(const std::string& path, std::string bytes) {
  return add(path, FileType::file, std::move(bytes));
}

MemoryFileSystem::Node& MemoryFileSystem::add_link(const std::string& path, std::string target) {
  return add(path, FileType::link, std::move(target));
}

MemoryFileSystem::Node& MemoryFileSystem::add_folder(const std::string& path) {
  return add(path, FileType::folder, "");
}

MemoryFileSystem::Node& MemoryFileSystem::add_device(const std::string& path) { return add(path, FileType::other, ""); }

void MemoryFileSystem::copy_from_host(const std::string& path) {
  const FileSystem& host = host_file_system();
  const auto original = host.status(path, false);
  if (!original || status(path, false)) return;
  const bool is_file = original->type == FileType::file;
  const auto target = host.link_target(path);
  add(path, original->type, (is_file ? host.read(path, UINT64_MAX) : target).value_or("")).status = *original;
  if (target) copy_from_host(join_path(parent_of(path), *target));
  if (original->type != FileType::folder) return;
  for (const FolderEntry& entry : host.list(path).value_or(std::vector<FolderEntry>{})) {
    copy_from_host(join_path(path, entry.name));
  }
}

void MemoryFileSystem::remove(const std::string& path) {
  std::erase_if(nodes_, [&](const auto& entry) { return entry.first == path || is_below(entry.first, path); });
}

std::optional<std::string> MemoryFileSystem::step_to(const std::string& path) const {
  const auto node = nodes_.find(path);
  if (node != nodes_.end()) return node->second.status.type == FileType::link ? node->second.content : "";
  errno = nodes_.at(parent_of(path)).status.type == FileType::folder ? ENOENT : ENOTDIR;
  return std::nullopt;
}

const MemoryFileSystem::Node* MemoryFileSystem::find(const std::string& path, bool follow_link) const {
  errno = ENOENT;
  const auto real = path.starts_with('/') ? resolve(path, follow_link) : std::nullopt;
  return real ? &nodes_.at(*real) : nullptr;
}

const MemoryFileSystem::Node* MemoryFileSystem::find_permitted(const std::string& path) const {
  const Node* node = find(path, true);
  if (node == nullptr || node->refusal == 0) return node;
  errno = node->refusal;
  return nullptr;
}

std::optional<FileStatus> MemoryFileSystem::status(const std::string& path, bool follow_link) const {
  const Node* node = find(path, follow_link);
  return node == nullptr ? std::nullopt : std::optional(node->status);
}

std::optional<std::string> MemoryFileSystem::link_target(const std::string& path) const {
  const Node* node = find(path, false);
  return node == nullptr || node->status.type != FileType::link ? std::nullopt : std::optional(node->content);
}

std::optional<std::vector<FolderEntry>> MemoryFileSystem::list(const std::string& folder) const {
  const Node* node = find_permitted(folder);
  if (node == nullptr || node->status.type != FileType::folder) return std::nullopt;
  const std::string real = resolve(folder).value();
  std::vector<FolderEntry> entries;
  for (auto entry = nodes_.upper_bound(real); entry != nodes_.end() && entry->first.starts_with(real); ++entry) {
    if (parent_of(entry->first) == real) entries.push_back({name_of(entry->first), entry->second.status.type});
  }
  return entries;
}

std::optional<Region> MemoryFileSystem::open(const std::string& path) const {
  const auto bytes = read(path, UINT64_MAX);
  return bytes ? std::optional(Region(*bytes)) : std::nullopt;
}

std::optional<std::string> MemoryFileSystem::read(const std::string& path, uint64_t most) const {
  const Node* node = find_permitted(path);
  return node == nullptr ? std::nullopt : std::optional(node->content.substr(0, most));
}

bool MemoryFileSystem::allows(const std::string& path, int rights) const {
  const Node* node = find_permitted(path);
  if (node == nullptr) return false;
  errno = EACCES;
  return (rights & X_OK) == 0 || node->status.type == FileType::folder || (node->status.mode & 0111) != 0;
}

Mount MemoryFileSystem::mount_of(const std::string& path) const {
  for (const auto& [folder, mount] : std::views::reverse(mounts)) {
    if (path == folder || is_below(path, folder)) return mount;
  }
  return {};
}

}  // namespace gpudeps::testing
