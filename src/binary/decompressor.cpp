#include "binary/decompressor.h"

#include <zlib.h>
#include <zstd.h>

#include <new>

namespace gpudeps {
namespace {

class Zlib final : public Decompressor {
 public:
  explicit Zlib(Region input) : Decompressor(std::move(input)) {
    if (inflateInit(&stream_) != Z_OK) throw std::bad_alloc();
  }
  ~Zlib() override { inflateEnd(&stream_); }

 protected:
  Progress step(std::span<char> input, std::span<char> output) override {
    stream_.next_in = reinterpret_cast<Bytef*>(input.data());
    stream_.avail_in = static_cast<uInt>(input.size());
    stream_.next_out = reinterpret_cast<Bytef*>(output.data());
    stream_.avail_out = static_cast<uInt>(output.size());
    const int status = inflate(&stream_, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) {
      throw FormatError(std::string("corrupt: zlib says ") + zError(status));
    }
    return {input.size() - stream_.avail_in, output.size() - stream_.avail_out, status == Z_STREAM_END};
  }

 private:
  z_stream stream_{};
};

class Zstd final : public Decompressor {
 public:
  explicit Zstd(Region input) : Decompressor(std::move(input)) {
    if (!context_) throw std::bad_alloc();
  }

 protected:
  Progress step(std::span<char> input, std::span<char> output) override {
    ZSTD_inBuffer in{input.data(), input.size(), 0};
    ZSTD_outBuffer out{output.data(), output.size(), 0};
    const size_t status = ZSTD_decompressStream(context_.get(), &out, &in);
    if (ZSTD_isError(status) != 0) throw FormatError(std::string("corrupt: zstd says ") + ZSTD_getErrorName(status));
    return {in.pos, out.pos, status == 0};
  }

 private:
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

}  // namespace

std::unique_ptr<Decompressor> Decompressor::zlib(Region input) { return std::make_unique<Zlib>(std::move(input)); }
std::unique_ptr<Decompressor> Decompressor::zstd(Region input) { return std::make_unique<Zstd>(std::move(input)); }

std::string Decompressor::read(size_t length) {
  std::string output(length, '\0');
  size_t filled = 0;
  while (filled < length && !ended_) {
    std::string input = input_.peek(consumed_, 16 << 10);
    const Progress progress = step(input, std::span(output).subspan(filled));
    if (progress.consumed == 0 && progress.produced == 0 && !progress.ended) {
      throw FormatError("truncated within compressed data");
    }
    consumed_ += progress.consumed;
    filled += progress.produced;
    ended_ = progress.ended;
  }
  output.resize(filled);
  return output;
}

}  // namespace gpudeps
