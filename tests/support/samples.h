#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

/// Small files in the formats that no compiler here writes, built from their specifications.
namespace gpudeps::testing {

/// The bytes of little-endian integers.
template <class... Numbers>
std::string packed(Numbers... numbers) {
  std::string bytes;
  (bytes.append(reinterpret_cast<const char*>(&numbers), sizeof numbers), ...);
  return bytes;
}

/// One container with an entry for each name, such as sm_90a or compute_120.
std::string fatbin(const std::vector<std::string>& architectures);
std::string hip_bundle(const std::vector<std::string>& targets);

enum class Compression : uint8_t { zlib, zstd };
std::string compressed_bundle(const std::string& plain, uint16_t version, Compression method);
std::string kpack_reference(const std::string& path);

struct ZipEntry {
  std::string name;
  std::string bytes;
  bool is_deflated = true;
  /// In place of the true one.
  uint32_t claimed_size = 0;
};
/// With `is_zip64`, the directory gives every size and offset in its 64-bit form.
std::string zip_archive(const std::vector<ZipEntry>& entries, bool is_zip64 = false);

struct CacheEntry {
  std::string name;
  std::string path;
  uint32_t flags = 0;
};
enum class CacheFormat : uint8_t { current, old, combined };
/// Entries without flags get this machine's.
std::string loader_cache(const std::vector<CacheEntry>& entries, CacheFormat format = CacheFormat::current);

std::string list_report(const std::string& host, const std::string& version, const std::string& cuda = "12.8",
                        const std::string& driver = "580.65.06");

/// Valid input for the parsers, by their names in fuzz/parsers.h.
std::multimap<std::string, std::string> hand_made_samples();

}  // namespace gpudeps::testing
