#pragma once

#include <functional>
#include <map>

#include "util/text.h"

namespace gpudeps {

/// For each object file of a CMake build tree, some of the files that the compiler read for it, in the order of
/// reading.
using FilesRead = std::map<std::string, Strings>;

/// From Ninja's log, or from the files that the compiler leaves beside each object under Make. Only the files whose
/// names are among `names` are kept. Objects of targets that the build no longer has are left out.
FilesRead read_dependency_records(const std::string& build_tree, const Strings& names);

}  // namespace gpudeps
