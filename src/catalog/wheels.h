#pragma once

#include "catalog/catalog.h"
#include "catalog/version_request.h"

namespace gpudeps {

/// The name of a wheel with a release that fits: the one for `cuda` if it has such a release, else the one for the
/// newest CUDA that has.
std::optional<std::string> wheel_for(const Library& library, const VersionRequest& request,
                                     std::optional<unsigned> cuda);

}  // namespace gpudeps
