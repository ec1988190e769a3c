#pragma once

#include <map>

#include "fs/file_system.h"

namespace gpudeps::testing {

/// Files that exist only in the test's process. Each `add_` makes the folders above its path too.
class MemoryFileSystem : public FileSystem {
 public:
  struct Node {
    FileStatus status;
    /// A file's bytes, or a link's target.
    std::string content;
    /// The errno with which opening or `allows` fails, if it does.
    int refusal = 0;
  };

  MemoryFileSystem();
  Node& add_file(const std::string& path, std::string bytes = "");
  Node& add_link(const std::string& path, std::string target);
  Node& add_folder(const std::string& path);
  Node& add_device(const std::string& path);
  /// Copies a file, a link or a whole folder of the host's, with whatever its links lead to.
  void copy_from_host(const std::string& path);
  /// With all below it.
  void remove(const std::string& path);

  std::optional<FileStatus> status(const std::string& path, bool follow_link) const override;
  std::optional<std::string> link_target(const std::string& path) const override;
  std::optional<std::vector<FolderEntry>> list(const std::string& folder) const override;
  std::optional<Region> open(const std::string& path) const override;
  std::optional<std::string> read(const std::string& path, uint64_t most) const override;
  bool allows(const std::string& path, int rights) const override;
  Mount mount_of(const std::string& path) const override;
  bool has_capabilities(const std::string& /*path*/) const override { return false; }

  /// By their folders.
  std::map<std::string, Mount> mounts;

 protected:
  std::optional<std::string> step_to(const std::string& path) const override;

 private:
  Node& add(const std::string& path, FileType type, std::string content);
  const Node* find(const std::string& path, bool follow_link) const;
  const Node* find_permitted(const std::string& path) const;

  std::map<std::string, Node> nodes_;
  uint64_t last_inode_ = 0;
};

}  // namespace gpudeps::testing
