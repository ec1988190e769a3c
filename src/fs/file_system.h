#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "fs/region.h"

namespace gpudeps {

struct FileId {
  uint64_t device = 0;
  uint64_t inode = 0;
  auto operator<=>(const FileId&) const = default;
};

enum class FileType : uint8_t { file, folder, link, other };

struct FileStatus {
  FileType type = FileType::file;
  FileId id;
  uint64_t size = 0;
  uint64_t hard_links = 1;
  uint32_t mode = 0;
  uint32_t user = 0;
  uint32_t group = 0;
};

struct FolderEntry {
  std::string name;
  FileType type;
};

struct Mount {
  bool noexec = false;
  bool nosuid = false;
  uint64_t bytes = 0;
};

/// Every read of the disk goes through one of these. As with the system's calls, errno says why one gave nothing.
class FileSystem {
 public:
  virtual ~FileSystem() = default;

  virtual std::optional<FileStatus> status(const std::string& path, bool follow_link) const = 0;
  virtual std::optional<std::string> link_target(const std::string& path) const = 0;
  /// In any order, without `.` and `..`.
  virtual std::optional<std::vector<FolderEntry>> list(const std::string& folder) const = 0;
  /// Only for a regular file.
  virtual std::optional<Region> open(const std::string& path) const = 0;
  /// Up to `most` bytes of a regular file, whatever size it claims, as those under /proc and /sys do.
  virtual std::optional<std::string> read(const std::string& path, uint64_t most) const = 0;
  /// `rights` are those of access(2).
  virtual bool allows(const std::string& path, int rights) const = 0;
  virtual Mount mount_of(const std::string& path) const = 0;
  virtual bool has_capabilities(const std::string& path) const = 0;

  /// The path without links, `.` or `..`. An absolute link and `..` stay below this file system's own `/`.
  std::optional<std::string> resolve(const std::string& path, bool follow_last_link = true) const;

 protected:
  /// What the last name of a path is, where those before it are no links: the target of a link, or else empty.
  virtual std::optional<std::string> step_to(const std::string& path) const = 0;
};

const FileSystem& host_file_system();

/// A run examines one machine, so it has one file system at a time, as a process has one root. It starts as the host's.
const FileSystem& file_system();

/// Puts another in its place for as long as this exists.
class UseFileSystem {
 public:
  explicit UseFileSystem(const FileSystem& files);
  UseFileSystem(const UseFileSystem&) = delete;
  UseFileSystem& operator=(const UseFileSystem&) = delete;
  ~UseFileSystem();

 private:
  const FileSystem* before_;
};

}  // namespace gpudeps
