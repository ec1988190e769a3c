#include "target/loader_cache.h"

#include <climits>

#include "util/limits.h"

namespace gpudeps {
namespace {

constexpr std::string_view old_magic = "ld.so-1.7.0";
constexpr std::string_view new_magic = "glibc-ld.so.cache1.1";
constexpr uint64_t old_header_size = 16;
constexpr uint64_t new_header_size = 48;

struct OldEntry {
  uint32_t flags, name, path;
};

struct NewEntry {
  OldEntry common;
  uint32_t unused;
  uint64_t hwcap;
};

uint32_t flags_for(const Cpu& cpu) {
  if (cpu.machine == EM_AARCH64) return 0xa03;
  return cpu.machine == EM_PPC64 ? 0x503 : 0x303;
}

/// Empty for a bad offset: the loader passes such an entry over.
std::string_view string_at(std::string_view table, uint64_t offset) {
  const std::string_view rest = offset < table.size() ? table.substr(offset, PATH_MAX) : "";
  return rest.substr(0, rest.find('\0'));
}

/// The offsets of the glibc-hwcaps subfolders' names.
Region hwcaps_names(const Region& file, const Region& cache) {
  struct Record {
    uint32_t tag, flags, offset, size;
  };
  const auto start = cache.read<uint32_t>(32);
  if (start == 0 || !file.holds(start, 8) || file.read<uint32_t>(start) != 0xeaa42174) return {};
  const Region records = file.from(uint64_t{start} + 8);
  for (uint64_t index = 0; index < file.read<uint32_t>(uint64_t{start} + 4); ++index) {
    if (!records.holds(index * sizeof(Record), sizeof(Record))) break;
    const auto record = records.read<Record>(index * sizeof(Record));
    if (record.tag == 1 && file.holds(record.offset, record.size)) return file.slice(record.offset, record.size);
  }
  return {};
}

}  // namespace

LoaderCache::LoaderCache(const Region& file, const Cpu& cpu) {
  require_at_most(file.size(), limits::text_file_bytes, "bytes in the loader's cache");
  bytes_ = std::make_shared<const std::string>(file.peek(0, file.size()));
  const Region whole(*bytes_);
  const auto add = [&](const OldEntry& entry, std::string_view strings, std::string_view hwcaps, bool legacy) {
    if (entry.flags != flags_for(cpu)) return;
    const Entry item{string_at(strings, entry.name), string_at(strings, entry.path), hwcaps, legacy};
    if (!item.name.empty() && !item.path.empty()) entries_.push_back(item);
  };

  uint64_t start = 0;
  if (whole.starts_with(old_magic)) {
    const Region table = whole.slice(old_header_size, whole.read<uint32_t>(12) * sizeof(OldEntry));
    const uint64_t end = old_header_size + table.size();
    start = (end + 7) / 8 * 8;
    if (whole.peek(start, new_magic.size()) != new_magic) {
      for (uint64_t at = 0; at < table.size(); at += sizeof(OldEntry)) {
        add(table.read<OldEntry>(at), std::string_view(*bytes_).substr(end), "", false);
      }
      return;
    }
  }

  const Region cache = whole.from(start);
  if (!cache.starts_with(new_magic)) throw FormatError("corrupt: it does not start like a cache");
  if (const int order = cache.read<uint8_t>(28); order != 0 && (order & 3) != 2) {
    throw FormatError("made for a CPU with another byte order");
  }
  const Region table = cache.slice(new_header_size, cache.read<uint32_t>(20) * sizeof(NewEntry));
  const Region names = hwcaps_names(whole, cache);
  const std::string_view strings = std::string_view(*bytes_).substr(start);
  for (uint64_t at = 0; at < table.size(); at += sizeof(NewEntry)) {
    const auto entry = table.read<NewEntry>(at);
    const uint64_t name = (entry.hwcap & 0xffffffff) * 4;
    if ((entry.hwcap >> 62) != 1) {
      add(entry.common, strings, "", entry.hwcap != 0);
    } else if (names.holds(name, 4)) {
      add(entry.common, strings, string_at(strings, names.read<uint32_t>(name)), false);
    }
  }
}

}  // namespace gpudeps
