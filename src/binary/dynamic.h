#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "binary/elf.h"

namespace gpudeps {

/// A symbol version such as GLIBCXX_3.4.30 that an object needs from the one loaded as `file`.
struct VersionNeed {
  std::string file;
  std::string name;
  uint16_t index = 0;
  bool weak = false;
};

/// What an ELF file tells the loader.
struct Dynamic {
  std::string interpreter;
  std::string soname;
  std::vector<std::string> needed;
  std::optional<std::string> rpath;
  std::optional<std::string> runpath;
  std::vector<VersionNeed> version_needs;
  std::map<uint16_t, std::string> versions_defined;
  /// The value of every other entry, by tag.
  std::map<int64_t, uint64_t> tags;
  bool is_executable = false;
  bool wants_executable_stack = false;
  /// 3 if it says that it needs x86-64-v3, and 0 if it says nothing.
  int x86_level = 0;

  uint64_t tag(int64_t name) const;
  bool defines_version(std::string_view name) const;
};

Dynamic read_dynamic(const Elf& elf);

/// Reads names from a string table, and refuses a file whose names add up to more than the limit.
class Names {
 public:
  explicit Names(Region table, uint64_t limit = limits::name_bytes_in_a_file)
      : table_(std::move(table)), limit_(limit) {}
  const Region& table() const { return table_; }
  std::string at(uint64_t offset);

 private:
  Region table_;
  uint64_t limit_;
  uint64_t bytes_read_ = 0;
};

Names dynamic_names(const Elf& elf, const Dynamic& dynamic);

}  // namespace gpudeps
