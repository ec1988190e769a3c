#include "loader/secure_execution.h"

#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "fs/paths.h"

namespace gpudeps {

bool starts_in_secure_mode(const std::string& program) {
  const auto file = file_status(program);
  if (!file || file_system().mount_of(program).nosuid || prctl(PR_GET_NO_NEW_PRIVS, 0, 0, 0, 0) == 1) return false;
  const bool sets_user = (file->mode & S_ISUID) != 0 && file->user != getuid();
  const bool sets_group = (file->mode & S_ISGID) != 0 && (file->mode & S_IXGRP) != 0 && file->group != getgid();
  const bool gains_capabilities = getuid() != 0 && file_system().has_capabilities(program);
  return sets_user || sets_group || gains_capabilities;
}

}  // namespace gpudeps
