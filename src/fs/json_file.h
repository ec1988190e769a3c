#pragma once

#include <nlohmann/json.hpp>

#include "fs/paths.h"

namespace gpudeps {

/// A file that is absent or is no JSON gives a value that contains nothing.
inline nlohmann::json read_json(const std::string& path) {
  return nlohmann::json::parse(read_text(path).value_or(""), nullptr, /*allow_exceptions=*/false);
}

/// `pointer` is such as /nccl/version. Empty if there is no string.
inline std::string json_string(const nlohmann::json& record, const char* pointer) {
  const nlohmann::json::json_pointer key(pointer);
  return record.contains(key) && record[key].is_string() ? record[key] : "";
}

}  // namespace gpudeps
