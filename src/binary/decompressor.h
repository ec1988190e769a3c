#pragma once

#include <memory>
#include <span>
#include <string>

#include "fs/region.h"

namespace gpudeps {

/// Expands one zlib or zstd stream piece by piece, so that a caller can stop after its first bytes.
class Decompressor {
 public:
  static std::unique_ptr<Decompressor> zlib(Region input);
  static std::unique_ptr<Decompressor> zstd(Region input);

  explicit Decompressor(Region input) : input_(std::move(input)) {}
  Decompressor& operator=(const Decompressor&) = delete;
  virtual ~Decompressor() = default;

  /// The next `length` bytes; fewer only where the stream ends.
  std::string read(size_t length);
  /// How much input has been used. After the stream's end, that is its compressed size.
  uint64_t consumed() const { return consumed_; }
  bool ended() const { return ended_; }

 protected:
  Decompressor(const Decompressor&) = default;

  struct Progress {
    size_t consumed;
    size_t produced;
    bool ended;
  };
  virtual Progress step(std::span<char> input, std::span<char> output) = 0;

 private:
  Region input_;
  uint64_t consumed_ = 0;
  bool ended_ = false;
};

}  // namespace gpudeps
