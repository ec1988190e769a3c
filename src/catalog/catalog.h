#pragma once

#include <optional>
#include <span>
#include <string>

#include "catalog/library_name.h"
#include "catalog/tables.h"
#include "catalog/version.h"
#include "util/text.h"

namespace gpudeps {

/// Those that a build can ask for. The rest of `libraries` are the platforms' own, and the driver.
inline constexpr std::span<const Library> libraries_with_module(libraries.begin(),
                                                                std::ranges::count(libraries, true,
                                                                                   &Library::has_module));

/// By its name in any letter case.
const Library* find_library(std::string_view name);
/// The names of those with a module, for a message.
std::string library_names();

/// A table of the catalog's layouts, by its name without `place_`.
TextList places(std::string_view table);
/// The one for the library's platform, by its name without `place_cuda_` or `place_rocm_`.
TextList platform_table(const Library& library, std::string_view table);
inline bool is_for_cuda(const Library& library) { return library.platform == "cuda"; }

/// The stems of the files with this role, in the catalog's order.
Strings parts_with_role(const Library& library, Role role);
/// The same for the parts that the main file, or the core, opens on a call.
Strings parts_opened_by(const Library& library, Role opener);
/// Whether its main file only passes calls on to parts, which it opens. Such parts refuse those of another release.
inline bool has_opened_parts(const Library& library) { return !parts_opened_by(library, Role::main).empty(); }
/// "NCCL 2.22.3", or "NCCL" if the release is unknown.
inline std::string title_of(const Library& library, const std::optional<Version>& version) {
  return std::string(library.title) + (version ? " " + version->text() : "");
}
/// Whether the parts of a release find each other only on a search path. One that is not known counts as old.
inline bool has_loose_parts(const Library& library, const std::optional<Version>& release) {
  return release < Version::parse(library.link_parts_before);
}

/// The number in the SONAME of a release.
unsigned soname_major(const Library& library, const Version& release);
/// The release that a version code such as 22602 stands for.
Version decode_version(const Library& library, uint32_t code);
/// The starts of the libraries' functions, and of every other symbol that an entry names.
const Strings& symbol_prefixes();
/// Whether `symbol` is spelled like a public function of the library: ncclSend, but not nccl_ofi_init.
bool is_function_of(const Library& library, std::string_view symbol);

}  // namespace gpudeps
