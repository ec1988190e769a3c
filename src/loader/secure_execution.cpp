#include "loader/secure_execution.h"

#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/xattr.h>
#include <unistd.h>

namespace gpudeps {

bool starts_in_secure_mode(const std::string& program) {
  struct stat file{};
  struct statvfs mount{};
  if (stat(program.c_str(), &file) != 0 || statvfs(program.c_str(), &mount) != 0) return false;
  if ((mount.f_flag & ST_NOSUID) != 0 || prctl(PR_GET_NO_NEW_PRIVS, 0, 0, 0, 0) == 1) return false;
  const bool sets_user = (file.st_mode & S_ISUID) != 0 && file.st_uid != getuid();
  const bool sets_group = (file.st_mode & S_ISGID) != 0 && (file.st_mode & S_IXGRP) != 0 && file.st_gid != getgid();
  const bool gains_capabilities = getuid() != 0 && getxattr(program.c_str(), "security.capability", nullptr, 0) > 0;
  return sets_user || sets_group || gains_capabilities;
}

}  // namespace gpudeps
