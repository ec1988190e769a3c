#include "disk/byte_search.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace gpudeps {
namespace {

using Lanes = char __attribute__((vector_size(16)));
constexpr size_t stride = 4 * sizeof(Lanes);

Lanes lanes_at(const char* bytes) {
  Lanes lanes;
  std::memcpy(&lanes, bytes, sizeof lanes);
  return lanes;
}

/// The first multiple of `stride` from `start` on whose bytes may hold the start of the needle, by its first and last
/// byte. That is several times as fast as memmem on needles this short, and most of a run's time goes here.
size_t next_candidate(const char* window, size_t start, size_t end, std::string_view needle) {
  const Lanes first = Lanes{} + needle.front();
  const Lanes last = Lanes{} + needle.back();
  const auto hits = [&](const char* at) {
    return (lanes_at(at) == first) & (lanes_at(at + needle.size() - 1) == last);
  };
  for (; start < end; start += stride) {
    const char* at = window + start;
    const auto halves =
        std::bit_cast<std::array<uint64_t, 2>>(hits(at) | hits(at + 16) | hits(at + 32) | hits(at + 48));
    if ((halves[0] | halves[1]) != 0) break;
  }
  return start;
}

}  // namespace

void search(const Region& region, std::span<const std::string> needles, const std::function<bool(uint64_t)>& visit) {
  constexpr uint64_t step = uint64_t{32} << 10;
  size_t overlap = 0;
  for (const std::string& needle : needles) overlap = std::max(overlap, needle.size());

  std::string window(std::min(step, region.size()) + overlap + stride, '\0');
  for (uint64_t start = 0; start < region.size(); start += step) {
    const std::span filled(window.data(), std::min(step + overlap, region.size() - start));
    region.copy(start, std::as_writable_bytes(filled));
    const std::string_view text(filled.data(), filled.size());
    const size_t end = std::min<size_t>(step, text.size());
    for (const std::string& needle : needles) {
      for (size_t block = 0; (block = next_candidate(window.data(), block, end, needle)) < end; block += stride) {
        const std::string_view near = text.substr(block, stride + needle.size() - 1);
        for (size_t at = near.find(needle); at != std::string_view::npos; at = near.find(needle, at + 1)) {
          if (!visit(start + block + at)) return;
        }
      }
    }
  }
}

}  // namespace gpudeps
