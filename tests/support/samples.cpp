#include "support/samples.h"

#include <zlib.h>
#include <zstd.h>

#include "target/machine.h"

namespace gpudeps::testing {
namespace {

uint32_t size32(const std::string& bytes) { return static_cast<uint32_t>(bytes.size()); }

std::string compress_with(Compression method, const std::string& plain) {
  std::string data(compressBound(plain.size()) + 1024, '\0');
  uLongf size = data.size();
  if (method == Compression::zlib) {
    compress(reinterpret_cast<Bytef*>(data.data()), &size, reinterpret_cast<const Bytef*>(plain.data()), plain.size());
  } else {
    size = ZSTD_compress(data.data(), data.size(), plain.data(), plain.size(), 1);
  }
  data.resize(size);
  return data;
}

/// The entries and the strings after them, whose offsets count from `base`.
std::string cache_table(const std::vector<CacheEntry>& entries, bool is_old, uint32_t base) {
  std::string table;
  std::string strings;
  for (const CacheEntry& entry : entries) {
    const uint32_t own_flags = host_cpu().machine == EM_AARCH64 ? 0xa03 : 0x303;
    const uint32_t name = base + size32(strings);
    table += packed(entry.flags != 0 ? entry.flags : own_flags, name, name + size32(entry.name) + 1);
    if (!is_old) table += packed(uint32_t{0}, uint64_t{0});
    strings += entry.name + '\0' + entry.path + '\0';
  }
  return table + strings;
}

}  // namespace

std::string fatbin(const std::vector<std::string>& architectures) {
  std::string entries;
  for (const std::string& name : architectures) {
    const auto kind = static_cast<uint16_t>(name.starts_with("sm_") ? 2 : 1);
    const auto number = static_cast<uint32_t>(std::stoul(name.substr(name.find('_') + 1)));
    const uint64_t flags = 0x11U | (name.ends_with('a') ? 0x100000U : 0) | (name.ends_with('f') ? 0x200000U : 0);
    entries += packed(kind, uint16_t{0x101}, uint32_t{64}, uint64_t{8}, uint64_t{0}, uint32_t{0}, number, uint64_t{0},
                      flags, uint64_t{0}, uint64_t{0});
    entries += "payload.";
  }
  return packed(uint32_t{0xba55ed50}, uint16_t{1}, uint16_t{16}, uint64_t{entries.size()}) + entries;
}

std::string hip_bundle(const std::vector<std::string>& targets) {
  std::vector<std::string> ids{"host-x86_64-unknown-linux-gnu-"};
  for (const std::string& target : targets) ids.push_back("hipv4-amdgcn-amd-amdhsa--" + target);
  constexpr uint64_t code_offset = 1024;
  std::string bundle = "__CLANG_OFFLOAD_BUNDLE__" + packed(uint64_t{ids.size()});
  for (const std::string& id : ids) bundle += packed(code_offset, uint64_t{4}, uint64_t{id.size()}) + id;
  bundle.resize(code_offset);
  return bundle + "code";
}

std::string compressed_bundle(const std::string& plain, uint16_t version, Compression method) {
  const std::string data = compress_with(method, plain);
  std::string sizes = packed(size32(plain));
  if (version == 2) sizes = packed(24 + size32(data), size32(plain));
  if (version == 3) sizes = packed(uint64_t{32 + data.size()}, uint64_t{plain.size()});
  return "CCOB" + packed(version, static_cast<uint16_t>(method)) + sizes + "hashhash" + data;
}

std::string kpack_reference(const std::string& path) {
  const auto text = [](const std::string& value) {
    return "\xd9" + packed(static_cast<uint8_t>(value.size())) + value;
  };
  return "\x82" + text("kernel_name") + text("lib/librccl.so") + text("kpack_search_paths") + "\x91" + text(path);
}

std::string zip_archive(const std::vector<ZipEntry>& entries, bool is_zip64) {
  const auto narrow = [&](uint64_t number) { return is_zip64 ? UINT32_MAX : static_cast<uint32_t>(number); };
  std::string body;
  std::string directory;
  for (const auto& [name, bytes, is_deflated, claimed_size] : entries) {
    const std::string stream = compress_with(Compression::zlib, bytes);
    const std::string data = is_deflated ? stream.substr(2, stream.size() - 6) : bytes;
    const uint32_t size = claimed_size != 0 ? claimed_size : size32(bytes);
    const auto crc = static_cast<uint32_t>(crc32(0, reinterpret_cast<const Bytef*>(bytes.data()), size32(bytes)));
    const std::string extra =
        is_zip64 ? packed(uint16_t{1}, uint16_t{24}, uint64_t{size}, uint64_t{data.size()}, uint64_t{body.size()}) : "";
    const std::string header = packed(uint16_t{45}, uint16_t{0}, static_cast<uint16_t>(is_deflated ? 8 : 0),
                                      uint32_t{0}, crc, narrow(data.size()), narrow(size),
                                      static_cast<uint16_t>(name.size()), static_cast<uint16_t>(extra.size()));
    directory.append("PK\1\2\55\3").append(header);
    directory.append(packed(uint16_t{0}, uint32_t{0}, uint32_t{0100755} << 16, narrow(body.size())));
    directory.append(name).append(extra);
    body.append("PK\3\4").append(header).append(name).append(extra).append(data);
  }
  const uint64_t count = entries.size();
  std::string end;
  if (is_zip64) {
    end = "PK\6\6" +
          packed(uint64_t{44}, uint32_t{0}, uint64_t{0}, count, count, uint64_t{directory.size()},
                 uint64_t{body.size()}) +
          "PK\6\7" + packed(uint32_t{0}, uint64_t{body.size() + directory.size()}, uint32_t{1});
  }
  const auto short_count = static_cast<uint16_t>(narrow(count));
  return body + directory + end + "PK\5\6" +
         packed(uint32_t{0}, short_count, short_count, narrow(directory.size()), narrow(body.size()), uint16_t{0});
}

std::string loader_cache(const std::vector<CacheEntry>& entries, CacheFormat format) {
  const auto count = static_cast<uint32_t>(entries.size());
  const std::string old_magic("ld.so-1.7.0", 12);
  if (format == CacheFormat::old) return old_magic + packed(count) + cache_table(entries, true, 0);
  std::string cache = "glibc-ld.so.cache1.1" + packed(count, uint32_t{0}, uint32_t{2});
  cache.resize(48);
  cache += cache_table(entries, false, 48 + (24 * count));
  // One useless old entry, and padding to a multiple of 8.
  return format == CacheFormat::combined ? old_magic + packed(uint32_t{1}) + std::string(16, '\0') + cache : cache;
}

std::string list_report(const std::string& host, const std::string& version, const std::string& cuda,
                        const std::string& driver) {
  return R"({"schema":1,"host":")" + host + R"(","driver":")" + driver +
         R"(","installs":[{"library":"nccl","version":")" + version + R"(","cuda_version":")" + cuda +
         R"(","library_file":"/)" + host + R"(/libnccl.so.2"}]})";
}

std::multimap<std::string, std::string> hand_made_samples() {
  const std::string bundle = hip_bundle({"gfx90a:xnack-", "gfx11-generic"});
  const std::vector<CacheEntry> entries{{"libnccl.so.2", "/a/libnccl.so.2"}, {"libz.so.1", "/b/libz.so.1"}};
  const std::string report = list_report("gpu01", "2.26.2");
  return {
      {"fatbin", fatbin({"sm_90a", "sm_100f"}) + fatbin({"compute_120"})},
      {"hip", bundle + std::string(20, '\0') + bundle},
      {"hip", compressed_bundle(bundle, 1, Compression::zlib) + compressed_bundle(bundle, 1, Compression::zstd)},
      {"hip", compressed_bundle(bundle, 2, Compression::zlib) + compressed_bundle(bundle, 3, Compression::zstd)},
      {"hip", kpack_reference("../.kpack/rccl_lib_@GFXARCH@.kpack")},
      {"header",
       "/* a */\r\n#if 0\n#endif\n#define NCCL_MAJOR 2 // b\n#\tdefine NCCL_MINOR (26)\n#define NCCL_PATCH 2\n"},
      {"cache", loader_cache(entries)},
      {"cache", loader_cache(entries, CacheFormat::old)},
      {"cache", loader_cache(entries, CacheFormat::combined)},
      {"zip", zip_archive({{"a/b.py", report}, {"c", "d", false}})},
      {"zip", zip_archive({{"a/b.py", report}}, true)},
      {"record", "nvidia/nccl/lib/libnccl.so.2,sha256=abc,12\r\n\"a,\"\"b\",,\n"},
      {"python", "x = ('''a\n''', '#\\'') # \"\r\ntry:\n  import a\nexcept E:\n  b = \\\n1\n  raise\n"},
      {"reports", "\xef\xbb\xbf" + report + "\r\nsrun: job 1 queued\n 1: " + report + "\nnode.example.org: " + report},
      {"reports",
       "[1,0]<stdout>:" + report.substr(0, 40) + "[1,1]<stdout>:" + report + "\n[1,0]<stdout>:" + report.substr(40)},
  };
}

}  // namespace gpudeps::testing
