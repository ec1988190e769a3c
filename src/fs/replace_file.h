#pragma once

#include <string>

namespace gpudeps {

/// Makes `bytes` the content of the host's regular file at `path`, whole or not at all. An earlier file's permissions
/// stay. Throws InputError with the cause.
void replace_file(const std::string& path, std::string_view bytes);

}  // namespace gpudeps
