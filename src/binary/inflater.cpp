#include "binary/inflater.h"

#include <new>

namespace gpudeps {

Inflater::Inflater(Region input, Format format) : Decompressor(std::move(input)) {
  if (inflateInit2(&stream_, format == Format::raw ? -MAX_WBITS : MAX_WBITS) != Z_OK) throw std::bad_alloc();
}

Inflater::Inflater(const Inflater& other) : Decompressor(other) {
  if (inflateCopy(&stream_, &other.stream_) != Z_OK) throw std::bad_alloc();
}

Decompressor::Progress Inflater::step(std::span<char> input, std::span<char> output) {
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

}  // namespace gpudeps
