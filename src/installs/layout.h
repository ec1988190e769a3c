#pragma once

#include <vector>

#include "catalog/headers.h"
#include "target/machine.h"

/// The catalog's layouts. A prefix is a folder that holds an install's `include` and `lib`.
namespace gpudeps {

/// Fills in {name}, {package}, {cpu} and {triplet}.
std::string expand(const Library& library, std::string_view pattern);
/// What exists of the patterns below `base`, in their order.
Strings below(const Library& library, const std::string& base, TextList patterns);

/// The prefix that an include or library folder belongs to; the folder itself if its name does not tell.
std::string prefix_of(const Library& library, const std::string& folder);
/// The place itself, and the folders below it that may be prefixes of the library.
Strings prefixes_at(const Library& library, const std::string& place);
/// The folders of a prefix that may hold the library's files.
Strings library_dirs_at(const Library& library, const std::string& prefix);

/// Whether a file of this name is the library or a part of it, shared or static.
bool is_file_of(const Library& library, const std::string& name);

/// What a prefix holds of one library.
struct Contents {
  std::vector<Headers> headers;
  /// Those that are there but cannot be used, if none can.
  std::vector<Headers> bad_headers;
  Strings library_folders;
};

Contents headers_at(const Library& library, const std::string& prefix);
Strings library_folders_at(const Library& library, const std::string& prefix);
/// Headers and libraries. A folder that has one kind, and is named like `include` or `lib`, takes the other from above.
Contents contents_of(const Library& library, const std::string& prefix);

/// A path without what one of the layouts' regular expressions finds in it.
std::string without_match(const Library& library, const std::string& text, std::string_view expression);

/// pip, conda, system, ... for a library's file.
std::string origin_of(const Machine& machine, const Library& library, const std::string& file);

}  // namespace gpudeps
