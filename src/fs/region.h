#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "util/limits.h"

namespace gpudeps {

/// The bytes are cut short, contradict themselves, or exceed a limit.
struct FormatError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Something that the user named cannot be used: it is absent, unreadable or of the wrong kind.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Throws a FormatError that names the limit when `count` exceeds it.
void require_at_most(uint64_t count, uint64_t limit, std::string_view what);

/// A range of a file or of memory. Every access is checked against the range.
///
/// Files are read, not mapped: a mapping of a file that shrinks raises SIGBUS, and counts as memory in use.
class Region {
 public:
  Region() = default;
  explicit Region(std::string bytes);

  /// An open file, which is closed when no range of it is left.
  static Region owning(int descriptor, uint64_t size);
  /// The same bytes as `open` gives. It keeps all that it has read and holds no descriptor, so thousands may exist.
  static Region on_demand(const std::function<Region()>& open);
  /// `page_at` gives a page by its number. What it gives need only last until it is called again.
  static Region in_pages(uint64_t size, uint64_t page_size, std::function<const std::string&(uint64_t)> page_at);

  uint64_t size() const { return size_; }
  bool holds(uint64_t offset, uint64_t length) const { return offset <= size_ && length <= size_ - offset; }
  bool starts_with(std::string_view magic) const;

  Region slice(uint64_t offset, uint64_t length) const;
  Region from(uint64_t offset) const;

  /// Up to `length` bytes; fewer where the region ends first.
  std::string peek(uint64_t offset, uint64_t length) const;
  /// The NUL-ended string at `offset`.
  std::string c_string(uint64_t offset, uint64_t most_bytes = limits::string_bytes) const;

  void copy(uint64_t offset, std::span<std::byte> out) const;

  template <class T>
  T read(uint64_t offset) const {
    T value{};
    copy(offset, std::as_writable_bytes(std::span(&value, 1)));
    return value;
  }

  template <class T>
  std::vector<T> read_table(uint64_t offset, uint64_t count) const {
    require(offset, count * sizeof(T));
    std::vector<T> table(count);
    copy(offset, std::as_writable_bytes(std::span(table)));
    return table;
  }

 private:
  using Read = std::function<void(uint64_t offset, std::span<std::byte> out)>;
  Region(uint64_t size, Read read);
  void require(uint64_t offset, uint64_t length) const;

  std::shared_ptr<const Read> read_;
  uint64_t start_ = 0;
  uint64_t size_ = 0;
};

}  // namespace gpudeps
