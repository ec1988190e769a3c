#include "fs/paths.h"

#include <dirent.h>
#include <fnmatch.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "fs/region.h"
#include "util/limits.h"

namespace gpudeps {

namespace fs = std::filesystem;

std::string join_path(std::string_view folder, std::string_view name) {
  if (name.starts_with('/') || folder.empty()) return std::string(name);
  std::string path(folder);
  if (name == "." || name.empty()) return path;
  if (!path.ends_with('/')) path += '/';
  return path.append(name);
}

std::string parent_of(std::string_view path) {
  const size_t slash = path.rfind('/');
  return slash == std::string_view::npos ? "." : std::string(path.substr(0, std::max<size_t>(slash, 1)));
}

std::string name_of(std::string_view path) { return std::string(path.substr(path.rfind('/') + 1)); }

std::string real_path(const std::string& path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(path, error);
  return error ? path : real.string();
}

std::optional<std::string> missing_target_of(const std::string& link) {
  if (!is_present(link) || file_id(link) || errno != ENOENT) return std::nullopt;
  std::string path = link;
  for (std::error_code error; !error && is_present(path);) {
    path = join_path(parent_of(path), fs::read_symlink(path, error).string());
  }
  return real_path(path);
}

std::string tidy_path(const std::string& path) {
  std::string result = path.starts_with('/') ? "/" : "";
  for (const std::string& name : words(path, "/")) {
    const std::string longer = join_path(result, name);
    result = name == ".." && !result.empty() && same_file(longer, parent_of(result)) ? parent_of(result) : longer;
  }
  return result;
}

bool is_below(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) && (folder.ends_with('/') || path.substr(folder.size()).starts_with('/'));
}

bool is_folder(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_file(const std::string& path) { return file_size(path).has_value(); }

bool is_present(const std::string& path) {
  struct stat status{};
  return lstat(path.c_str(), &status) == 0;
}

std::optional<FileId> file_id(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return FileId{status.st_dev, status.st_ino};
}

std::optional<uint64_t> file_size(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return status.st_size;
}

bool same_file(const std::string& one, const std::string& other) {
  const auto id = file_id(one);
  return id && id == file_id(other);
}

bool contains_same_file(const Strings& paths, const std::string& path) {
  return std::ranges::any_of(paths, [&](const std::string& one) { return same_file(one, path); });
}

Strings names_in(const std::string& folder, std::string_view start) {
  Strings names;
  const std::unique_ptr<DIR, int (*)(DIR*)> stream(opendir(folder.c_str()), closedir);
  while (const dirent* entry = stream ? readdir(stream.get()) : nullptr) {
    const std::string_view name = entry->d_name;
    if (name.starts_with(start) && name != "." && name != "..") names.emplace_back(name);
  }
  std::ranges::sort(names);
  return names;
}

Strings glob_below(const std::string& folder, const std::string& pattern) {
  Strings paths{folder};
  for (const std::string& step : words(pattern, "/")) {
    Strings next;
    for (const std::string& path : paths) {
      Strings names{step};
      if (const size_t wildcard = step.find_first_of("*?["); wildcard != std::string::npos) {
        names = names_in(path, std::string_view(step).substr(0, wildcard));
        std::erase_if(names, [&](const std::string& name) { return fnmatch(step.c_str(), name.c_str(), 0) != 0; });
        std::ranges::sort(names, [](const auto& a, const auto& b) { return strverscmp(a.c_str(), b.c_str()) > 0; });
      }
      for (const std::string& name : names) next.push_back(join_path(path, name));
    }
    paths = std::move(next);
  }
  std::erase_if(paths, [](const std::string& path) { return !is_present(path); });
  return paths;
}

std::optional<std::string> read_text(const std::string& path) {
  const auto size = file_size(path);
  if (!size) return std::nullopt;
  require_at_most(*size, limits::text_file_bytes, path + ": bytes in a text file");
  std::ifstream stream(path, std::ios::binary);
  if (!stream) return std::nullopt;
  std::string text;
  std::array<char, 1 << 14> block{};
  while (stream.read(block.data(), block.size()).gcount() > 0) {
    text.append(block.data(), static_cast<size_t>(stream.gcount()));
    require_at_most(text.size(), limits::text_file_bytes, path + ": bytes in a text file");
  }
  return std::string(without_bom(text));
}

}  // namespace gpudeps
