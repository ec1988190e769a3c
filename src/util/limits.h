#pragma once

#include <cstdint>

/// What gpudeps refuses to go past. docs/command.md gives the same numbers.
namespace gpudeps::limits {

constexpr uint64_t string_bytes = 1 << 16;
constexpr uint64_t sections = 1 << 18;
constexpr uint64_t dynamic_entries = 1 << 13;
constexpr uint64_t name_bytes_in_a_file = 1 << 23;
constexpr uint64_t symbol_name_bytes = 1 << 26;
constexpr uint64_t hash_chain = 1 << 16;
constexpr uint64_t symbols = 1 << 23;
constexpr uint64_t symbol_versions = 1 << 13;
constexpr uint64_t function_bytes = 1 << 14;
constexpr uint64_t archive_members = 1 << 18;
constexpr uint64_t member_name_bytes = 1 << 10;
/// A zip archive may expand to the larger of so many bytes and so many times its size.
constexpr uint64_t expanded_zip_bytes = 1 << 28;
constexpr uint64_t zip_expansion = 100;
constexpr uint64_t device_code_entries = 1 << 21;
constexpr uint64_t architectures = 1 << 10;
constexpr uint64_t bundle_entries = 1 << 10;
constexpr uint64_t expanded_bundle_bytes = uint64_t{1} << 34;
constexpr uint64_t text_file_bytes = 1 << 26;
constexpr uint64_t folder_depth = 128;
constexpr uint64_t loaded_objects = 1 << 12;
constexpr uint64_t search_folders = 1 << 12;
constexpr uint64_t report_bytes = 1 << 23;
constexpr uint64_t report_depth = 64;
constexpr uint64_t covered_libraries = 1 << 8;
constexpr uint64_t coverages = 64;
constexpr uint64_t hosts = 1 << 18;
constexpr uint64_t host_name_bytes = 255;

}  // namespace gpudeps::limits
