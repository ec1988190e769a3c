#pragma once

#include <string>
#include <vector>

#include "binary/elf.h"

namespace gpudeps {

/// glibc's ld.so.cache, in the old, the new or the combined format.
class LoaderCache {
 public:
  struct Entry {
    std::string_view name;
    std::string_view path;
    /// The glibc-hwcaps subfolder that holds it, if any.
    std::string_view hwcaps;
    /// It lies in one of the subfolders that glibc 2.37 dropped, such as `haswell`.
    bool legacy = false;
  };

  LoaderCache() = default;
  /// Keeps the entries for `cpu`. Throws FormatError on what the loader would ignore as corrupt.
  LoaderCache(const Region& file, const Cpu& cpu);

  /// In the file's order.
  const std::vector<Entry>& entries() const { return entries_; }

 private:
  std::shared_ptr<const std::string> bytes_;
  std::vector<Entry> entries_;
};

}  // namespace gpudeps
