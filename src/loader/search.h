#pragma once

#include <optional>
#include <string>
#include <vector>

#include "loader/file_fault.h"
#include "loader/host.h"

namespace gpudeps {

/// Why a file is, or would be, the one that loads.
enum class Via : uint8_t {
  preload_variable,
  preload_file,
  rpath,
  library_path,
  runpath,
  /// The folder of an install that is judged without a program.
  beside,
  cache,
  default_folder,
  path,
  loaded,
  package_preload,
  process,
};

std::string_view to_string(Via via);
/// "via RPATH"; empty without a reason.
std::string via_text(std::optional<Via> via);

/// One source of candidates for a name: a list of folders, or the cache.
struct SearchList {
  Via via;
  Strings folders;
  /// DF_1_NODEFLIB also drops the cache's answer if it lies below a default folder.
  bool avoid_default_folders = false;
};

struct Candidate {
  std::string path;
  Via via;
};

struct SearchResult {
  /// Where the search stops. The loader then uses that file, or fails on it.
  std::optional<Candidate> found;
  /// One that is not found is a stale entry of the cache.
  std::vector<FileFault> passed_over;
};

/// Null if all are stale entries.
const FileFault* first_bad_file(const std::vector<FileFault>& passed_over);

/// Searches as the loader does. A name with a slash is tried as it stands.
SearchResult search_library(Host& host, Glibc& glibc, const std::vector<SearchList>& lists, const std::string& name);

/// Every file of that name in the lists, and all of the cache's, though the loader stops at the first.
std::vector<Candidate> all_candidates(Host& host, Glibc& glibc, const std::vector<SearchList>& lists,
                                      const std::string& name);

}  // namespace gpudeps
