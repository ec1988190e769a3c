#pragma once

#include <string>

#include "report/answers.h"

/// Each report is one line of ASCII. docs/schema has their schemas; keys may be added, never changed.
namespace gpudeps {

std::string to_json(const ListAnswer& answer);
std::string to_json(const InspectAnswer& answer);
std::string to_json(const WhyAnswer& answer);
std::string to_json(const std::vector<Finding>& findings);
/// That of `doctor`, which names its host so that `compare` can read it.
std::string to_json(const Diagnosis& diagnosis, const std::string& host);
std::string flags_json(const Strings& cflags, const Strings& libs);
std::string text_json(const std::string& key, const std::string& text);

}  // namespace gpudeps
