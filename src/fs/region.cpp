#include "fs/region.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <cstring>
#include <system_error>
#include <unordered_map>

namespace gpudeps {

static_assert(std::endian::native == std::endian::little, "structures are read in the host's byte order");

namespace {

class OpenFile {
 public:
  OpenFile(int descriptor, uint64_t size) : descriptor_(descriptor), size_(size) {}
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile() { close(descriptor_); }

  /// Tables are read a few bytes at a time, so the last few blocks are kept.
  void read(uint64_t offset, std::span<std::byte> out) {
    if ((offset % block_size) + out.size() > block_size) {
      read_directly(offset, out);
      return;
    }
    const uint64_t number = offset / block_size;
    auto& slot = blocks_.at(number % blocks_.size());
    if (slot.second.empty() || slot.first != number) {
      std::string bytes(std::min(block_size, size_ - (number * block_size)), '\0');
      read_directly(number * block_size, std::as_writable_bytes(std::span(bytes)));
      slot = {number, std::move(bytes)};
    }
    std::memcpy(out.data(), slot.second.data() + (offset % block_size), out.size());
  }

 private:
  void read_directly(uint64_t offset, std::span<std::byte> out) const {
    while (!out.empty()) {
      const ssize_t count = pread(descriptor_, out.data(), out.size(), static_cast<off_t>(offset));
      if (count < 0) throw FormatError("reading failed: " + std::generic_category().message(errno));
      if (count == 0) throw FormatError("truncated while it was being read");
      out = out.subspan(static_cast<size_t>(count));
      offset += static_cast<uint64_t>(count);
    }
  }

  static constexpr uint64_t block_size = 2048;

  int descriptor_;
  uint64_t size_;
  std::array<std::pair<uint64_t, std::string>, 32> blocks_;
};

}  // namespace

void require_at_most(uint64_t count, uint64_t limit, std::string_view what) {
  if (count > limit) {
    throw FormatError(std::string(what) + ": " + std::to_string(count) + " is past the limit of " +
                      std::to_string(limit));
  }
}

Region::Region(uint64_t size, Read read) : read_(std::make_shared<const Read>(std::move(read))), size_(size) {}

Region::Region(std::string bytes) : size_(bytes.size()) {
  read_ = std::make_shared<const Read>([bytes = std::move(bytes)](uint64_t offset, std::span<std::byte> out) {
    std::memcpy(out.data(), bytes.data() + offset, out.size());
  });
}

Region Region::owning(int descriptor, uint64_t size) {
  return {size, std::bind_front(&OpenFile::read, std::make_shared<OpenFile>(descriptor, size))};
}

Region Region::in_pages(uint64_t size, uint64_t page_size, std::function<const std::string&(uint64_t)> page_at) {
  return {size, [page_size, page_at = std::move(page_at)](uint64_t offset, std::span<std::byte> out) {
            while (!out.empty()) {
              const std::string& page = page_at(offset / page_size);
              if (page.size() <= offset % page_size) throw FormatError("truncated while it was being read");
              const size_t count = std::min(out.size(), page.size() - (offset % page_size));
              std::memcpy(out.data(), page.data() + (offset % page_size), count);
              out = out.subspan(count);
              offset += count;
            }
          }};
}

Region Region::on_demand(const std::function<Region()>& open) {
  static constexpr uint64_t page_size = 16384;
  const auto pages = std::make_shared<std::unordered_map<uint64_t, std::string>>();
  return in_pages(open().size(), page_size, [open, pages](uint64_t number) -> const std::string& {
    std::string& page = (*pages)[number];
    if (page.empty()) page = open().peek(number * page_size, page_size);
    return page;
  });
}

void Region::require(uint64_t offset, uint64_t length) const {
  if (!holds(offset, length)) {
    throw FormatError("truncated or corrupt: " + std::to_string(length) + " bytes at offset " + std::to_string(offset) +
                      " do not fit in " + std::to_string(size_));
  }
}

bool Region::starts_with(std::string_view magic) const { return peek(0, magic.size()) == magic; }

Region Region::slice(uint64_t offset, uint64_t length) const {
  require(offset, length);
  Region part = *this;
  part.start_ += offset;
  part.size_ = length;
  return part;
}

Region Region::from(uint64_t offset) const { return slice(offset, size_ - std::min(offset, size_)); }

void Region::copy(uint64_t offset, std::span<std::byte> out) const {
  require(offset, out.size());
  if (!out.empty()) (*read_)(start_ + offset, out);
}

std::string Region::peek(uint64_t offset, uint64_t length) const {
  if (offset >= size_) return {};
  std::string bytes(std::min(length, size_ - offset), '\0');
  copy(offset, std::as_writable_bytes(std::span(bytes)));
  return bytes;
}

std::string Region::c_string(uint64_t offset, uint64_t most_bytes) const {
  for (uint64_t length = 128;; length *= 8) {
    const std::string text = peek(offset, std::min(length, most_bytes + 1));
    if (const size_t end = text.find('\0'); end != std::string::npos) return text.substr(0, end);
    require_at_most(text.size(), most_bytes, "bytes in a string");
    if (text.size() < length) throw FormatError("corrupt: a string runs past the end of its table");
  }
}

}  // namespace gpudeps
