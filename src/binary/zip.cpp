#include "binary/zip.h"

#include <minizip/unzip.h>

#include <array>
#include <climits>
#include <utility>

#include "util/text.h"

namespace gpudeps {
namespace {

/// A region as the stream that minizip reads.
struct ZipStream {
  Region bytes;
  uint64_t position = 0;

  static ZipStream& of(void* stream) { return *static_cast<ZipStream*>(stream); }

  static uLong read(void* self, void* /*file*/, void* out, uLong length) {
    try {
      of(self).bytes.copy(of(self).position, std::span(static_cast<std::byte*>(out), length));
    } catch (const FormatError&) {  // It must not pass through C.
      return 0;
    }
    of(self).position += length;
    return length;
  }

  static long seek(void* self, void* /*file*/, ZPOS64_T offset, int origin) {
    const std::array<uint64_t, 3> from{0, of(self).position, of(self).bytes.size()};
    of(self).position = from.at(static_cast<size_t>(origin)) + offset;
    return 0;
  }

  zlib_filefunc64_def functions() {
    return {.zopen64_file = [](void* self, const void*, int) { return self; },
            .zread_file = read,
            .ztell64_file = [](void* self, void*) -> ZPOS64_T { return of(self).position; },
            .zseek64_file = seek,
            .zclose_file = [](void*, void*) { return 0; },
            .zerror_file = [](void*, void*) { return 1; },
            .opaque = this};
  }
};

void require_sound(int status) {
  if (status != UNZ_OK) throw FormatError("corrupt: its directory does not agree with its contents");
}

/// Debian 12's minizip ignores a member's Zip64 field, so the size and place are read from its record in the directory.
void locate(ZipMember& member, const Region& record, const Region& archive) {
  Region extra = record.slice(uint64_t{46} + record.read<uint16_t>(28), record.read<uint16_t>(30));
  while (extra.size() >= 4 && extra.read<uint16_t>(0) != 1) extra = extra.from(uint64_t{4} + extra.read<uint16_t>(2));
  uint64_t next_wide = 4;
  const auto field = [&](uint64_t offset) {
    const uint64_t narrow = record.read<uint32_t>(offset);
    return narrow != UINT32_MAX ? narrow : extra.read<uint64_t>(std::exchange(next_wide, next_wide + 8));
  };
  member.size = field(24);
  const uint64_t packed_size = field(20);
  const Region header = archive.from(field(42));
  require_sound(header.starts_with("PK\3\4") ? UNZ_OK : UNZ_BADZIPFILE);
  member.packed = header.slice(uint64_t{30} + header.read<uint16_t>(26) + header.read<uint16_t>(28), packed_size);
}

ZipMember current_member(unzFile zip, const Region& archive) {
  unz_file_info64 info{};
  std::array<char, PATH_MAX> name;  // NOLINT(*-member-init): only what minizip fills is read
  require_sound(unzGetCurrentFileInfo64(zip, &info, name.data(), name.size(), nullptr, 0, nullptr, 0));
  require_at_most(info.size_filename, limits::member_name_bytes, "bytes in a member's name");
  ZipMember member{.name = std::string(name.data(), info.size_filename),
                   .is_executable = ((info.external_fa >> 16) & 0111) != 0,
                   .is_deflated = info.compression_method == Z_DEFLATED,
                   .crc = static_cast<uint32_t>(info.crc)};
  const Strings steps = split(member.name, "/\\");
  require_at_most(steps.size(), limits::folder_depth, "folders in a member's name");
  if (member.name.starts_with('/') || contains(steps, "..") || contains(member.name, '\0'))
    throw FormatError("the name of its member " + member.name + " leads outside the archive");
  if ((info.flag & 1) != 0 || (info.compression_method != 0 && !member.is_deflated))
    throw FormatError("its member " + member.name + " is encrypted, or is neither stored nor deflated");
  locate(member, archive.from(unzGetOffset64(zip)), archive);
  return member;
}

}  // namespace

std::vector<ZipMember> read_zip(const Region& archive) {
  ZipStream stream{archive};
  zlib_filefunc64_def functions = stream.functions();
  const std::unique_ptr<void, decltype(&unzClose)> zip(unzOpen2_64("", &functions), unzClose);
  if (!zip) {
    throw FormatError(archive.size() == 0 || archive.starts_with("PK")
                          ? "truncated or corrupt: it has no directory at its end, as in a download that was cut short"
                          : "it is no zip archive");
  }
  unz_global_info64 whole{};
  require_sound(unzGetGlobalInfo64(zip.get(), &whole));
  require_at_most(whole.number_entry, limits::archive_members, "archive members");

  const uint64_t most_bytes = std::max(limits::expanded_zip_bytes, limits::zip_expansion * archive.size());
  uint64_t expanded = 0;
  uint64_t packed = 0;
  std::vector<ZipMember> members;
  for (uint64_t index = 0; index < whole.number_entry; ++index) {
    require_sound(index == 0 ? unzGoToFirstFile(zip.get()) : unzGoToNextFile(zip.get()));
    ZipMember member = current_member(zip.get(), archive);
    expanded += std::min(member.size, UINT64_MAX - expanded);
    require_at_most(expanded, most_bytes, "bytes that it expands to");
    packed += member.packed.size();
    if (packed > archive.size()) throw FormatError("corrupt: its members overlap");
    if (!member.name.ends_with('/')) members.push_back(std::move(member));
  }
  return members;
}

}  // namespace gpudeps
