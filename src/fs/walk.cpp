#include "fs/walk.h"

#include <cerrno>
#include <cstring>
#include <deque>
#include <set>

#include "fs/paths.h"
#include "util/limits.h"

namespace gpudeps {
namespace {

struct Listing {
  Strings files;
  Strings folders;
  Strings links;
  std::string error;
};

Listing list(const std::string& folder) {
  auto entries = file_system().list(folder);
  if (!entries) return {.error = std::strerror(errno)};
  Listing listing;
  for (auto& [name, type] : *entries) {
    const bool leads_to_folder = type == FileType::link && is_folder(join_path(folder, name));
    Strings& others = leads_to_folder ? listing.links : listing.files;
    (type == FileType::folder ? listing.folders : others).push_back(std::move(name));
  }
  std::ranges::sort(listing.files);
  std::ranges::sort(listing.folders, std::greater());
  std::ranges::sort(listing.links);
  return listing;
}

/// A link to a folder above would widen the search to what nobody named.
bool leads_upwards(const std::string& link) { return is_below(real_path(parent_of(link)), real_path(link)); }

}  // namespace

std::vector<Unreadable> Walk::run(const Strings& tops) const {
  std::vector<Unreadable> problems;
  std::set<FileId> seen;
  for (const char* kernel_view : {"/proc", "/sys", "/dev"}) seen.insert(file_id(kernel_view).value_or(FileId{}));
  std::deque<std::pair<std::string, uint64_t>> pending;
  for (const std::string& top : tops) pending.emplace_back(top, 0);

  while (!pending.empty()) {
    const auto [folder, depth] = std::move(pending.front());
    pending.pop_front();
    if (const auto id = file_id(folder); id && !seen.insert(*id).second) continue;
    if (depth > limits::folder_depth) {
      problems.push_back({folder, "past the limit of " + std::to_string(limits::folder_depth) + " folders in depth"});
      continue;
    }
    const Listing listing = list(folder);
    if (!listing.error.empty()) problems.push_back({folder, listing.error});
    visit(folder, listing.files);
    for (const std::string& name : listing.folders) {
      if (!contains(skip, name)) pending.emplace_front(join_path(folder, name), depth + 1);
    }
    for (const std::string& name : listing.links) {
      const std::string link = join_path(folder, name);
      if (!contains(skip, name) && follows(link) && !leads_upwards(link)) pending.emplace_back(link, depth + 1);
    }
  }
  return problems;
}

}  // namespace gpudeps
