#include "fs/replace_file.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <random>

#include "fs/paths.h"
#include "fs/region.h"

namespace gpudeps {
namespace {

/// Only root can give a file away. Where not even the group can be kept, its rights must not pass to another.
bool take_permissions(int descriptor, const FileStatus& earlier) {
  const bool has_group = fchown(descriptor, earlier.user, earlier.group) == 0 ||
                         fchown(descriptor, static_cast<uid_t>(-1), earlier.group) == 0;
  return fchmod(descriptor, earlier.mode & (has_group ? 0777 : 0707 | ((earlier.mode & 07) << 3))) == 0;
}

}  // namespace

void replace_file(const std::string& path, std::string_view bytes) {
  const UseFileSystem on_host(host_file_system());
  const std::string target = real_path(path);
  // A rename would put a file in the place of /dev/null, or of a link that leads nowhere.
  if (is_present(target) && !is_file(target)) throw InputError(path + ": it is not a regular file");
  // A run that is killed leaves its draft, and in a container the next run has the same process id.
  const std::string draft = join_path(parent_of(target), ".gpudeps-" + std::to_string(std::random_device()()));
  std::FILE* file = std::fopen(draft.c_str(), "wx");
  if (file == nullptr) throw InputError(path + ": it cannot be written: " + std::strerror(errno));
  const auto earlier = file_status(target);
  const bool is_written = (!earlier || take_permissions(fileno(file), *earlier)) &&
                          std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
  if (std::fclose(file) == 0 && is_written && std::rename(draft.c_str(), target.c_str()) == 0) return;
  const std::string cause = std::strerror(errno);
  unlink(draft.c_str());
  throw InputError(path + ": it cannot be written: " + cause);
}

}  // namespace gpudeps
