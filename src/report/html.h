#pragma once

#include <fmt/format.h>

#include <concepts>
#include <string>

namespace gpudeps {

/// Markup. Only `html` makes it from text, so nothing from a user's files or hosts can become a tag.
struct Html {
  std::string markup;

  Html& operator+=(const Html& more) {
    markup += more.markup;
    return *this;
  }
};

/// Safe in an element and in a quoted attribute.
std::string escaped(std::string_view text);
inline const std::string& escaped(const Html& part) { return part.markup; }
inline std::string escaped(std::integral auto number) { return std::to_string(number); }

/// Fills each `{}` of a literal pattern. Text is escaped, and Html is taken as it is.
template <size_t size, class... Parts>
Html html(const char (&pattern)[size], const Parts&... parts) {
  return {fmt::format(fmt::runtime(pattern), escaped(parts)...)};
}

}  // namespace gpudeps
