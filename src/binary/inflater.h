#pragma once

#include <zlib.h>

#include "binary/decompressor.h"

namespace gpudeps {

/// A copy goes on from where the original stands.
class Inflater final : public Decompressor {
 public:
  /// A zip file's streams lack zlib's header and checksum.
  enum class Format : uint8_t { zlib, raw };

  Inflater(Region input, Format format);
  Inflater(const Inflater& other);
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater() override { inflateEnd(&stream_); }

 protected:
  Progress step(std::span<char> input, std::span<char> output) override;

 private:
  mutable z_stream stream_{};
};

}  // namespace gpudeps
