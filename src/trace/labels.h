#pragma once

#include "loader/process.h"
#include "plan/step.h"
#include "trace/fault.h"
#include "trace/load.h"

/// Puts the catalog's names and releases to what the loader did.
namespace gpudeps {

/// The catalog's library that an object is by its SONAME. A file that merely exports its functions is not.
std::optional<LibraryName> library_name_of(const Object& object);
/// What a request is for: by the name asked, else by the SONAME found.
std::optional<LibraryName> library_of(const Process& process, const Request& request);
bool is_driver(const Library* library);

Load load_for(const Process& process, const Request& request, const Step& step);
/// For a name that a library opens when it needs it, and will not find.
Fault absence_of(const Process& process, const Step& step);
/// Adds the other copies that the search for `request` could have come to.
void add_hidden_copies(Load& load, const Process& process, const Request& request);

}  // namespace gpudeps
