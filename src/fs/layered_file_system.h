#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "fs/file_system.h"

namespace gpudeps {

/// A folder of another file system as `/`, with some files added and some hidden. It follows every link and `..`
/// itself, and hands down only paths that have none, so nothing leads out of that folder.
class LayeredFileSystem : public FileSystem {
 public:
  struct AddedFile {
    Region bytes;
    bool is_executable = false;
  };

  explicit LayeredFileSystem(const FileSystem& below, std::string root = "") : below_(below), root_(std::move(root)) {}

  /// The folders above it come to exist too.
  void add(const std::string& path, AddedFile file);
  /// Hides what the other file system has at this path, and all below it.
  void hide(const std::string& path);

  std::optional<FileStatus> status(const std::string& path, bool follow_link) const override;
  std::optional<std::string> link_target(const std::string& path) const override;
  std::optional<std::vector<FolderEntry>> list(const std::string& folder) const override;
  std::optional<Region> open(const std::string& path) const override;
  std::optional<std::string> read(const std::string& path, uint64_t most) const override;
  bool allows(const std::string& path, int rights) const override;
  Mount mount_of(const std::string& path) const override;
  bool has_capabilities(const std::string& path) const override;

 protected:
  std::optional<std::string> step_to(const std::string& path) const override;

 private:
  /// These take paths without links.
  const AddedFile* added_at(const std::string& real) const;
  std::optional<FileStatus> status_below(const std::string& real) const;
  std::optional<FileStatus> status_at(const std::string& real) const;
  /// Where a file would lie, whether or not its folder exists.
  std::string place_of(const std::string& path) const;

  const FileSystem& below_;
  std::string root_;
  std::map<std::string, AddedFile> added_;
  std::set<std::string> hidden_;
  /// Each path is walked name by name, so the same folders are asked for again and again.
  mutable std::unordered_map<std::string, FileStatus> folders_below_;
};

/// An unpacked image as a Dockerfile's RUN sees it: as root, and whatever the host's mount forbids. What the kernel
/// shows there is the host's, and is hidden.
class RootedFileSystem : public LayeredFileSystem {
 public:
  RootedFileSystem(const FileSystem& below, std::string root);

  bool allows(const std::string& path, int rights) const override;
  /// Unpacking without privilege gives every file another owner, so set-user-ID bits say nothing.
  Mount mount_of(const std::string& /*path*/) const override { return {.nosuid = true}; }
};

}  // namespace gpudeps
