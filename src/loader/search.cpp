#include "loader/search.h"

#include <array>
#include <cerrno>

namespace gpudeps {
namespace {

enum class Verdict : uint8_t { stop_here, go_on, drop_the_list };

Verdict try_file(Host& host, const Glibc& glibc, const Candidate& candidate, SearchResult& result) {
  const auto fault = reason_to_pass_over(host.files, candidate.path, glibc.cpu());
  if (!fault) {
    result.found = candidate;
    return Verdict::stop_here;
  }
  if (fault->kind != FaultKind::not_found || candidate.via == Via::cache) result.passed_over.push_back(*fault);
  const Files::Entry& entry = host.files.look_up(candidate.path);
  const bool is_plain_miss = entry.binary != nullptr || entry.error == ENOENT || entry.error == EACCES;
  return is_plain_miss ? Verdict::go_on : Verdict::drop_the_list;
}

Strings cache_answers(const Glibc& glibc, const SearchList& list, const std::string& name) {
  Strings paths = glibc.cached(name);
  const auto holds_first = [&](const std::string& folder) { return is_below(paths[0], folder); };
  if (!paths.empty() && list.avoid_default_folders && std::ranges::any_of(glibc.default_folders(), holds_first))
    return {};
  return paths;
}

void search_folders(Host& host, Glibc& glibc, const SearchList& list, const std::string& name, SearchResult& result) {
  for (const std::string& entry : list.folders) {
    Verdict verdict = Verdict::go_on;
    for (const std::string& folder : glibc.folders_for(join_path(host.machine.working_folder, entry))) {
      verdict = try_file(host, glibc, {join_path(folder, name), list.via}, result);
      if (verdict == Verdict::stop_here) return;
    }
    // The loader looks at errno once for each entry, after the last of its folders.
    if (verdict == Verdict::drop_the_list) return;
  }
}

}  // namespace

std::string_view to_string(Via via) {
  constexpr std::array names{"LD_PRELOAD",  "ld.so.preload", "RPATH", "LD_LIBRARY_PATH", "RUNPATH", "path",
                             "ld.so.cache", "default",       "path",  "loaded",          "preload", "process"};
  return names.at(static_cast<size_t>(via));
}

std::string via_text(std::optional<Via> via) { return via ? "via " + std::string(to_string(*via)) : ""; }

const FileFault* first_bad_file(const std::vector<FileFault>& passed_over) {
  const auto found =
      std::ranges::find_if(passed_over, [](const FileFault& one) { return one.kind != FaultKind::not_found; });
  return found == passed_over.end() ? nullptr : &*found;
}

SearchResult search_library(Host& host, Glibc& glibc, const std::vector<SearchList>& lists, const std::string& name) {
  SearchResult result;
  if (has(name, "/")) {
    try_file(host, glibc, {join_path(host.machine.working_folder, name), Via::path}, result);
    return result;
  }
  for (const SearchList& list : lists) {
    if (list.via != Via::cache) {
      search_folders(host, glibc, list, name, result);
    } else if (const Strings paths = cache_answers(glibc, list, name); !paths.empty()) {
      try_file(host, glibc, {paths[0], Via::cache}, result);
    }
    if (result.found) break;
  }
  return result;
}

std::vector<Candidate> all_candidates(Host& host, Glibc& glibc, const std::vector<SearchList>& lists,
                                      const std::string& name) {
  std::vector<Candidate> candidates;
  for (const SearchList& list : lists) {
    Strings paths = list.via == Via::cache ? cache_answers(glibc, list, name) : Strings{};
    for (const std::string& entry : list.folders) {
      for (const std::string& folder : glibc.folders_for(join_path(host.machine.working_folder, entry))) {
        paths.push_back(join_path(folder, name));
      }
    }
    for (const std::string& path : paths) {
      if (host.files.at(path) != nullptr) candidates.push_back({path, list.via});
    }
  }
  return candidates;
}

}  // namespace gpudeps
