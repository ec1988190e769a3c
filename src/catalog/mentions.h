#pragma once

#include <vector>

#include "catalog/banner.h"

namespace gpudeps {

/// What a file's string constants say about the catalog's libraries.
struct Mentions {
  /// Names and paths that it may pass to dlopen.
  Strings library_names;
  /// The same for the libraries that those open in turn, such as libnvrtc.so.%d.
  Strings later_names;
  /// Full banners, which show a copy linked into the file.
  std::vector<std::pair<const Library*, Banner>> banners;
};

Mentions read_mentions(const Elf& elf, Elf::Extent extent);

}  // namespace gpudeps
