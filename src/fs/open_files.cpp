#include "fs/open_files.h"

#include <algorithm>

#include "fs/paths.h"

namespace gpudeps {

Region OpenFiles::open(const std::string& path) {
  constexpr size_t most_open = 16;
  const auto known = std::ranges::find(recent_, path, &decltype(recent_)::value_type::first);
  if (known != recent_.end()) return known->second;
  if (recent_.size() == most_open) recent_.pop_back();
  return recent_.emplace_front(path, open_file(path)).second;
}

}  // namespace gpudeps
