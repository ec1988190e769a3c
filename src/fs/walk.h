#pragma once

#include <functional>
#include <string>

#include "util/text.h"

namespace gpudeps {

/// A file or folder that had to be left out.
struct Unreadable {
  std::string path;
  std::string reason;
};

struct Walk {
  /// Gets each folder once, with the sorted names of all in it that is no folder.
  std::function<void(const std::string& folder, const Strings& files)> visit;
  /// Names of folders to stay out of.
  Strings skip;
  /// Which links to folders to follow. They are taken last, so that a folder is known by its own path where it has one.
  std::function<bool(const std::string& link)> follows = [](const std::string&) { return false; };

  /// Returns what was left out: unreadable folders, and those past the depth limit.
  std::vector<Unreadable> run(const Strings& tops) const;
};

}  // namespace gpudeps
