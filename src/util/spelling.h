#pragma once

#include "util/text.h"

namespace gpudeps {

/// The one of `choices` that `word` is most likely a slip for.
std::string nearest_spelling(std::string_view word, const Strings& choices);
/// The same, if it is close enough.
std::optional<std::string> closest_spelling(std::string_view word, const Strings& choices);

}  // namespace gpudeps
