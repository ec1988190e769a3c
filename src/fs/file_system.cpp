#include "fs/file_system.h"

#include <cerrno>
#include <utility>

#include "fs/paths.h"

namespace gpudeps {
namespace {

/// As in Linux.
constexpr int most_links_in_a_path = 40;

const FileSystem* file_system_in_use = &host_file_system();

}  // namespace

std::optional<std::string> FileSystem::resolve(const std::string& path, bool follow_last_link) const {
  Strings pending = words(path, "/");
  std::ranges::reverse(pending);
  std::string real = "/";
  for (int links = 0; !pending.empty();) {
    const std::string name = std::move(pending.back());
    pending.pop_back();
    const std::string next = name == ".." ? parent_of(real) : join_path(real, name);
    const auto target = step_to(next);
    if (!target) return std::nullopt;
    if (target->empty() || (pending.empty() && !follow_last_link)) {
      real = next;
      continue;
    }
    if (++links > most_links_in_a_path) {
      errno = ELOOP;
      return std::nullopt;
    }
    if (target->starts_with('/')) real = "/";
    const Strings names = words(*target, "/");
    pending.insert(pending.end(), names.rbegin(), names.rend());
  }
  return real;
}

const FileSystem& file_system() { return *file_system_in_use; }

UseFileSystem::UseFileSystem(const FileSystem& files) : before_(std::exchange(file_system_in_use, &files)) {}

UseFileSystem::~UseFileSystem() { file_system_in_use = before_; }

}  // namespace gpudeps
