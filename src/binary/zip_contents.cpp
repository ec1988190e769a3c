// A deflated stream can only be read from its start. So the pass that checks a member keeps a copy of the inflater now
// and then, and a later read starts from the last copy before it.
#include "binary/zip_contents.h"

#include <map>
#include <optional>

#include "binary/inflater.h"

namespace gpudeps {
namespace {

constexpr uint64_t chunk_size = 32 << 10;
/// Each takes 40 kB.
constexpr uint64_t most_checkpoints = 2000;
constexpr uint64_t most_chunks = 512;

/// Chunks and checkpoints are numbered through the whole archive.
class Chunks : public std::enable_shared_from_this<Chunks> {
 public:
  explicit Chunks(uint64_t total_bytes)
      : spacing_(std::max<uint64_t>(4, total_bytes / chunk_size / most_checkpoints)) {}

  Region add(const ZipMember& member) {
    const uint64_t first = count_;
    std::optional<Inflater> inflater;
    if (member.is_deflated) inflater.emplace(member.packed, Inflater::Format::raw);
    uLong crc = 0;
    uint64_t size = 0;
    for (bool is_full = true; is_full && size <= member.size; ++count_) {
      if (inflater && size != 0 && (count_ - first) % spacing_ == 0) checkpoints_.emplace(count_, *inflater);
      const std::string chunk = inflater ? inflater->read(chunk_size) : member.packed.peek(size, chunk_size);
      crc = crc32(crc, reinterpret_cast<const Bytef*>(chunk.data()), static_cast<uInt>(chunk.size()));
      size += chunk.size();
      is_full = chunk.size() == chunk_size;
    }
    if (size != member.size || crc != member.crc) throw FormatError("corrupt: its size or checksum is wrong");
    if (!inflater) return member.packed;
    return Region::in_pages(size, chunk_size,
                            std::bind_front(&Chunks::chunk_at, shared_from_this(), first, member.packed));
  }

 private:
  const std::string& chunk_at(uint64_t first, const Region& packed, uint64_t index) {
    const uint64_t number = first + index;
    if (recent_[number % most_chunks].first == number) return recent_[number % most_chunks].second;
    const uint64_t start = number - (index % spacing_);
    if (!cursor_ || next_ <= start || next_ > number) {
      if (start == first) {
        cursor_.emplace(packed, Inflater::Format::raw);
      } else {
        cursor_.emplace(checkpoints_.at(start));
      }
      next_ = start;
    }
    for (; next_ <= number; ++next_) recent_[next_ % most_chunks] = {next_, cursor_->read(chunk_size)};
    return recent_[number % most_chunks].second;
  }

  uint64_t spacing_;
  uint64_t count_ = 1;
  std::map<uint64_t, Inflater> checkpoints_;
  std::vector<std::pair<uint64_t, std::string>> recent_{most_chunks};
  /// Where the last read ended, and the number of the chunk that it gives next.
  std::optional<Inflater> cursor_;
  uint64_t next_ = 0;
};

}  // namespace

std::vector<Region> contents_of(const std::vector<ZipMember>& members) {
  uint64_t total_bytes = 0;
  for (const ZipMember& member : members) total_bytes += member.size;
  const auto chunks = std::make_shared<Chunks>(total_bytes);
  std::vector<Region> contents;
  for (const ZipMember& member : members) {
    try {
      contents.push_back(chunks->add(member));
    } catch (const FormatError& error) {
      throw FormatError("its member " + member.name + " is " + error.what());
    }
  }
  return contents;
}

}  // namespace gpudeps
