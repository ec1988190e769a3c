#pragma once

#include <vector>

#include "installs/headers.h"
#include "machine/machine.h"

/// The layouts of places.cmake. A home is a folder that holds an install's `include` and `lib`.
namespace gpudeps {

/// Fills in {name}, {package}, {cpu} and {triplet}.
std::string expand(const Library& library, std::string_view pattern);
/// What exists of the patterns below `base`, in their order.
Strings below(const Library& library, const std::string& base, TextList patterns);

/// The prefix that an include or library folder belongs to; the folder itself if its name does not tell.
std::string prefix_of(const Library& library, const std::string& folder);
Strings homes_of(const Library& library, const std::string& place);

/// Whether a file of this name is the library or a part of it, shared or static.
bool is_file_of(const Library& library, const std::string& name);

struct Halves {
  std::vector<Headers> headers;
  /// Those that are there but cannot be used, if none can.
  std::vector<Headers> bad_headers;
  Strings library_folders;
};

Halves headers_at(const Library& library, const std::string& home);
Strings library_folders_at(const Library& library, const std::string& home);
/// Both halves. A home that is itself an include or library folder takes the other from its prefix.
Halves halves_at(const Library& library, const std::string& home);

/// pip, conda, system, ... for a library's file.
std::string origin_of(const Machine& machine, const Library& library, const std::string& file);

}  // namespace gpudeps
