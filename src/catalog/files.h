#pragma once

#include <map>
#include <memory>
#include <unordered_map>

#include "catalog/binary.h"
#include "fs/open_files.h"
#include "fs/paths.h"

namespace gpudeps {

/// The release that a file belongs to.
struct Release {
  enum class Source : uint8_t { bytes, sibling, file_name, metadata };

  std::optional<Version> version;
  std::optional<Version> platform_version;
  Source source = Source::bytes;
  /// What told the version, if the file's own bytes did not.
  std::string evidence;
};

std::string_view to_string(Release::Source source);

/// Every binary that one run of the command looks at, each read once however many paths lead to it.
class Files {
 public:
  struct Entry {
    /// Null if the path leads to nothing.
    Binary* binary = nullptr;
    int error = 0;
    /// The path is a link that leads to nothing.
    bool is_broken_link = false;
  };

  Files() = default;
  Files(const Files&) = delete;
  Files& operator=(const Files&) = delete;
  ~Files() = default;

  const Entry& look_up(const std::string& path);
  Binary* at(const std::string& path) { return look_up(path).binary; }
  bool is_folder(const std::string& path);

  /// From the file's own bytes, and else by the other ways that the catalog gives for it.
  const Release& release_of(const std::string& path);

 private:
  /// The file beside `path` that speaks for it: the core part, or else the main file.
  std::optional<std::string> sibling_of(const std::string& path, const LibraryName& soname);

  OpenFiles open_files_;
  std::map<FileId, std::unique_ptr<Binary>> binaries_;
  std::unordered_map<std::string, Entry> entries_;
  std::unordered_map<std::string, bool> folders_;
  std::unordered_map<std::string, Release> releases_;
};

}  // namespace gpudeps
