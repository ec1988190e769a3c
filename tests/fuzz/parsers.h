#pragma once

#include <map>
#include <string>

namespace gpudeps::testing {

/// Each parser of untrusted bytes, by name. A call returns whether the parser accepted the bytes; it may refuse them,
/// but must not crash, hang or throw anything else.
const std::map<std::string, bool (*)(const std::string&)>& parsers();

}  // namespace gpudeps::testing
