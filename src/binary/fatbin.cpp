#include "binary/fatbin.h"

#include "util/limits.h"

namespace gpudeps {
namespace {

struct Container {
  uint32_t magic;
  uint16_t version;
  uint16_t header_size;
  uint64_t entries_size;
};

struct FatbinEntry {
  uint16_t kind;
  uint16_t version;
  uint32_t header_size;
  uint64_t payload_size;
  uint32_t compressed_size;
  uint32_t unused;
  uint32_t code_version;
  uint32_t architecture;
  uint64_t name;
  uint64_t flags;
};

constexpr uint32_t container_magic = 0xba55ed50;
constexpr uint16_t kind_ptx = 1;
constexpr uint16_t kind_sass = 2;
constexpr uint64_t flag_specific = 0x100000;
constexpr uint64_t flag_family = 0x200000;

Sm architecture_of(const FatbinEntry& entry) {
  if ((entry.flags & flag_specific) != 0) return {entry.architecture, 'a'};
  if ((entry.flags & flag_family) != 0) return {entry.architecture, 'f'};
  return {entry.architecture, 0};
}

}  // namespace

std::string Sm::text() const { return suffix == 0 ? std::to_string(number) : std::to_string(number) + suffix; }

void read_fatbin(const Region& section, CudaCode& code, const std::function<bool(const CudaCode&)>& is_enough) {
  uint64_t steps = 0;
  const auto count_step = [&] { require_at_most(++steps, limits::device_code_entries, "fatbin entries"); };
  for (uint64_t offset = 0; section.holds(offset, sizeof(Container));) {
    count_step();
    const auto container = section.read<Container>(offset);
    if (container.magic == 0) {  // The linker pads between the containers of different objects.
      offset += 8;
      continue;
    }
    if (container.magic != container_magic || container.header_size < sizeof(Container)) {
      throw FormatError("corrupt: its CUDA device code has a bad container at offset " + std::to_string(offset));
    }
    Region entries = section.from(offset + container.header_size).slice(0, container.entries_size);
    offset += container.header_size + container.entries_size;

    while (entries.size() != 0) {
      count_step();
      const auto entry = entries.read<FatbinEntry>(0);
      if (entry.header_size < sizeof(FatbinEntry)) throw FormatError("corrupt: its CUDA device code has a bad entry");
      entries = entries.from(entry.header_size).from(entry.payload_size);
      if (entry.kind == kind_sass) code.sass.insert(architecture_of(entry));
      if (entry.kind == kind_ptx) {
        uint32_t& language = code.ptx[architecture_of(entry)];
        language = std::max(language, entry.code_version);
      }
      require_at_most(code.sass.size() + code.ptx.size(), limits::architectures, "architectures");
    }
    if (is_enough && is_enough(code)) return;
  }
}

}  // namespace gpudeps
