// The only file that asks the kernel about the files that are examined.
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>

#include "fs/file_system.h"
#include "fs/paths.h"

namespace gpudeps {
namespace {

FileType type_of(mode_t mode) {
  if (S_ISREG(mode)) return FileType::file;
  if (S_ISDIR(mode)) return FileType::folder;
  return S_ISLNK(mode) ? FileType::link : FileType::other;
}

class HostFileSystem : public FileSystem {
 public:
  std::optional<FileStatus> status(const std::string& path, bool follow_link) const override {
    struct stat file{};
    if (fstatat(AT_FDCWD, path.c_str(), &file, follow_link ? 0 : AT_SYMLINK_NOFOLLOW) != 0) return std::nullopt;
    return FileStatus{.type = type_of(file.st_mode),
                      .id = {file.st_dev, file.st_ino},
                      .size = static_cast<uint64_t>(file.st_size),
                      .hard_links = file.st_nlink,
                      .mode = file.st_mode,
                      .user = file.st_uid,
                      .group = file.st_gid};
  }

  std::optional<std::string> link_target(const std::string& path) const override {
    std::array<char, PATH_MAX> target;  // NOLINT(*-member-init): only what readlink fills is read
    const ssize_t length = readlink(path.c_str(), target.data(), target.size());
    return length < 0 ? std::nullopt : std::optional(std::string(target.data(), static_cast<size_t>(length)));
  }

  std::optional<std::vector<FolderEntry>> list(const std::string& folder) const override {
    const std::unique_ptr<DIR, int (*)(DIR*)> stream(opendir(folder.c_str()), closedir);
    if (!stream) return std::nullopt;
    std::vector<FolderEntry> entries;
    while (const dirent* entry = readdir(stream.get())) {
      const std::string name = entry->d_name;
      if (name == "." || name == "..") continue;
      // Some network file systems do not tell the type.
      entries.push_back({name, entry->d_type == DT_UNKNOWN
                                   ? status(join_path(folder, name), false).value_or(FileStatus{}).type
                                   : type_of(static_cast<mode_t>(DTTOIF(entry->d_type)))});
    }
    return entries;
  }

  std::optional<Region> open(const std::string& path) const override {
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) return std::nullopt;
    struct stat file{};
    fstat(descriptor, &file);
    // Of a library only a few tables are read, and the kernel would read far ahead of each.
    posix_fadvise(descriptor, 0, 0, POSIX_FADV_RANDOM);
    return Region::owning(descriptor, static_cast<uint64_t>(file.st_size));
  }

  std::optional<std::string> read(const std::string& path, uint64_t most) const override {
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) return std::nullopt;
    std::string text;
    std::array<char, 1 << 16> block;  // NOLINT(*-member-init): only what read fills is read
    while (text.size() < most) {
      const ssize_t count = ::read(descriptor, block.data(), std::min(block.size(), most - text.size()));
      if (count <= 0) break;
      text.append(block.data(), static_cast<size_t>(count));
    }
    close(descriptor);
    return text;
  }

  bool allows(const std::string& path, int rights) const override { return access(path.c_str(), rights) == 0; }

  Mount mount_of(const std::string& path) const override {
    struct statvfs mount{};
    if (statvfs(path.c_str(), &mount) != 0) return {};
    return {(mount.f_flag & ST_NOEXEC) != 0, (mount.f_flag & ST_NOSUID) != 0, mount.f_blocks * mount.f_frsize};
  }

  bool has_capabilities(const std::string& path) const override {
    return getxattr(path.c_str(), "security.capability", nullptr, 0) > 0;
  }

 protected:
  std::optional<std::string> step_to(const std::string& path) const override {
    const auto target = link_target(path);
    return !target && errno == EINVAL ? "" : target;
  }
};

}  // namespace

const FileSystem& host_file_system() {
  static const HostFileSystem host;
  return host;
}

}  // namespace gpudeps
