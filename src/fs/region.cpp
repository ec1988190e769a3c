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

struct Region::Store {
  Store() = default;
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store() {
    if (descriptor >= 0) close(descriptor);
  }

  void read_file(uint64_t offset, std::span<std::byte> out) const {
    while (!out.empty()) {
      const ssize_t count = pread(descriptor, out.data(), out.size(), static_cast<off_t>(offset));
      if (count < 0) throw FormatError("reading failed: " + std::generic_category().message(errno));
      if (count == 0) throw FormatError("truncated while it was being read");
      out = out.subspan(static_cast<size_t>(count));
      offset += static_cast<uint64_t>(count);
    }
  }

  /// Tables are read a few bytes at a time, so the last few blocks are kept.
  std::string_view block(uint64_t number) const {
    Block& slot = blocks.at(number % blocks.size());
    if (slot.bytes.empty() || slot.number != number) {
      std::string bytes(std::min(block_size, file_size - (number * block_size)), '\0');
      read_file(number * block_size, std::as_writable_bytes(std::span(bytes)));
      slot = {number, std::move(bytes)};
    }
    return slot.bytes;
  }

  void read_on_demand(uint64_t offset, std::span<std::byte> out) const {
    while (!out.empty()) {
      std::string& page = pages[offset / page_size];
      if (page.empty()) page = reopen().peek(offset - (offset % page_size), page_size);
      if (page.size() <= offset % page_size) throw FormatError("truncated while it was being read");
      const size_t count = std::min(out.size(), page.size() - (offset % page_size));
      std::memcpy(out.data(), page.data() + (offset % page_size), count);
      out = out.subspan(count);
      offset += count;
    }
  }

  struct Block {
    uint64_t number = 0;
    std::string bytes;
  };
  static constexpr uint64_t block_size = 2048;
  static constexpr uint64_t page_size = 16384;

  int descriptor = -1;
  uint64_t file_size = 0;
  mutable std::array<Block, 32> blocks;
  std::string memory;
  std::function<Region()> reopen;
  mutable std::unordered_map<uint64_t, std::string> pages;
};

void require_at_most(uint64_t count, uint64_t limit, std::string_view what) {
  if (count > limit) {
    throw FormatError(std::string(what) + ": " + std::to_string(count) + " is past the limit of " +
                      std::to_string(limit));
  }
}

Region::Region(std::string bytes) : size_(bytes.size()) {
  auto store = std::make_shared<Store>();
  store->memory = std::move(bytes);
  store_ = std::move(store);
}

Region Region::owning(int descriptor, uint64_t size) {
  auto store = std::make_shared<Store>();
  store->descriptor = descriptor;
  store->file_size = size;
  Region region;
  region.size_ = store->file_size;
  region.store_ = std::move(store);
  return region;
}

Region Region::on_demand(std::function<Region()> open) {
  Region region;
  region.size_ = open().size();
  auto store = std::make_shared<Store>();
  store->reopen = std::move(open);
  region.store_ = std::move(store);
  return region;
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
  if (out.empty()) return;
  const uint64_t position = start_ + offset;
  const uint64_t in_block = position % Store::block_size;
  if (store_->reopen) {
    store_->read_on_demand(position, out);
  } else if (store_->descriptor < 0) {
    std::memcpy(out.data(), store_->memory.data() + position, out.size());
  } else if (in_block + out.size() <= Store::block_size) {
    std::memcpy(out.data(), store_->block(position / Store::block_size).data() + in_block, out.size());
  } else {
    store_->read_file(position, out);
  }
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
