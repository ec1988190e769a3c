#include "binary/decompressor.h"

#include <zstd.h>

#include <new>

#include "binary/inflater.h"

namespace gpudeps {
namespace {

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

std::unique_ptr<Decompressor> Decompressor::zlib(Region input) {
  return std::make_unique<Inflater>(std::move(input), Inflater::Format::zlib);
}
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
