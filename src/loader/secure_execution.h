#pragma once

#include <string>

namespace gpudeps {

/// Whether starting `program` as this user changes the process's rights, which makes the loader distrust its
/// environment.
bool starts_in_secure_mode(const std::string& program);

}  // namespace gpudeps
