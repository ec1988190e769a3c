#pragma once

#include "binary/zip.h"

namespace gpudeps {

/// The bytes of each member, to be read in any order and with bounded memory. Each is expanded once here, to check it.
/// Throws FormatError if one is corrupt.
std::vector<Region> contents_of(const std::vector<ZipMember>& members);

}  // namespace gpudeps
