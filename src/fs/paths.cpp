#include "fs/paths.h"

#include <fnmatch.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "util/limits.h"

namespace gpudeps {
namespace {

Strings oversized_texts;

}  // namespace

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

std::string normal_path(std::string_view path) {
  std::string result = "/";
  for (const std::string& name : words(path, "/")) result = name == ".." ? parent_of(result) : join_path(result, name);
  return result;
}

std::string real_path(const std::string& path) {
  if (!path.starts_with('/')) return path;
  for (std::string start = path;; start = parent_of(start)) {
    if (const auto real = file_system().resolve(start)) return normal_path(*real + "/" + path.substr(start.size()));
  }
}

std::optional<std::string> missing_target_of(const std::string& link) {
  if (!is_present(link) || file_id(link) || errno != ENOENT) return std::nullopt;
  std::string path = link;
  while (const auto target = file_system().link_target(path)) path = join_path(parent_of(path), *target);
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

std::optional<FileStatus> file_status(const std::string& path) { return file_system().status(path, true); }

bool is_folder(const std::string& path) {
  const auto status = file_status(path);
  return status && status->type == FileType::folder;
}

bool is_file(const std::string& path) { return file_size(path).has_value(); }

bool is_present(const std::string& path) { return file_system().status(path, false).has_value(); }

std::optional<FileId> file_id(const std::string& path) {
  const auto status = file_status(path);
  return status ? std::optional(status->id) : std::nullopt;
}

std::optional<uint64_t> file_size(const std::string& path) {
  const auto status = file_status(path);
  return status && status->type == FileType::file ? std::optional(status->size) : std::nullopt;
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
  for (FolderEntry& entry : file_system().list(folder).value_or(std::vector<FolderEntry>{})) {
    if (entry.name.starts_with(start)) names.push_back(std::move(entry.name));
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
  if (*size > limits::text_file_bytes) {
    add_once(oversized_texts, path);
    return std::nullopt;
  }
  const auto text = file_system().read(path, limits::text_file_bytes);
  return text ? std::optional(std::string(without_bom(*text))) : std::nullopt;
}

std::optional<std::string> read_text_until(const std::string& path,
                                           const std::function<bool(std::string_view)>& is_enough) {
  for (uint64_t most = 1 << 14; most < std::min(file_size(path).value_or(0), limits::text_file_bytes); most *= 8) {
    const std::string start = file_system().read(path, most).value_or("");
    if (is_enough(without_bom(start))) return std::string(without_bom(start));
  }
  return read_text(path);
}

Strings take_oversized_texts() { return std::exchange(oversized_texts, {}); }

Region open_file(const std::string& path) {
  const auto status = file_status(path);
  if (status && status->type == FileType::folder) throw InputError(path + ": it is a folder, not a file");
  if (status && status->type != FileType::file) {
    throw InputError(path + ": it is a FIFO, socket or device, not a regular file");
  }
  const auto file = status ? file_system().open(path) : std::nullopt;
  if (!file) throw InputError(path + ": " + std::strerror(errno));
  return *file;
}

bool may_run(const std::string& path) { return file_system().allows(path, X_OK); }

bool may_write(const std::string& path) { return file_system().allows(path, W_OK); }

std::optional<std::string> denied_at(const std::string& path) {
  if (file_system().allows(path, is_folder(path) ? R_OK | X_OK : R_OK) || errno != EACCES) return std::nullopt;
  std::string nearest = path;
  while (!is_present(nearest) && nearest != parent_of(nearest)) nearest = parent_of(nearest);
  return nearest;
}

}  // namespace gpudeps
