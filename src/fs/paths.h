#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>

#include "fs/file_system.h"
#include "util/text.h"

/// Paths are plain strings here, because the loader's answers depend on their exact spelling.
namespace gpudeps {

std::string join_path(std::string_view folder, std::string_view name);
std::string parent_of(std::string_view path);
std::string name_of(std::string_view path);
/// An absolute path without `.` and `..`, by its spelling alone.
std::string normal_path(std::string_view path);
/// With links resolved as far as the path exists.
std::string real_path(const std::string& path);
/// For a link that leads to nothing, the file that is not there.
std::optional<std::string> missing_target_of(const std::string& link);
/// Without `.` and repeated slashes, and without `..` where that leads to the same folder.
std::string tidy_path(const std::string& path);
bool is_below(std::string_view path, std::string_view folder);

bool is_folder(const std::string& path);
bool is_file(const std::string& path);
/// True for a dangling link too.
bool is_present(const std::string& path);

/// Follows links.
std::optional<FileStatus> file_status(const std::string& path);
/// Follows links. On failure errno says why.
std::optional<FileId> file_id(const std::string& path);
std::optional<uint64_t> file_size(const std::string& path);
bool same_file(const std::string& one, const std::string& other);
bool contains_same_file(const Strings& paths, const std::string& path);

/// The sorted names in a folder that have this start; none if it cannot be read.
Strings names_in(const std::string& folder, std::string_view start = {});
/// What `pattern` matches below `folder`, whose own name is never a pattern. 12.10 comes before 12.9.
Strings glob_below(const std::string& folder, const std::string& pattern);

/// A text file without its BOM, or nothing if it is no readable regular file. It works under /proc and /sys too.
std::optional<std::string> read_text(const std::string& path);
/// The same, or only its start if that passes the test.
std::optional<std::string> read_text_until(const std::string& path,
                                           const std::function<bool(std::string_view)>& is_enough);
/// The files that read_text has refused for their size since the last call.
Strings take_oversized_texts();
constexpr std::string_view oversized_text = "it is past the limit of 64 MiB for a text file";
/// Throws InputError unless `path` is a readable regular file. FIFOs and devices are never opened.
Region open_file(const std::string& path);

bool may_run(const std::string& path);
bool may_write(const std::string& path);
/// The file or folder on the way to `path`, or `path` itself, that this user is not permitted to read.
std::optional<std::string> denied_at(const std::string& path);

}  // namespace gpudeps
