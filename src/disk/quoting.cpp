#include "disk/quoting.h"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <cctype>

namespace gpudeps {
namespace {

/// The length of the character that starts `text`; 0 if it is no valid UTF-8, or one that steers a terminal.
size_t printable_length(std::string_view text) {
  const auto first = static_cast<uint8_t>(text[0]);
  if (first < 0x80) return first >= 0x20 && first != 0x7f ? 1 : 0;
  const auto length = static_cast<size_t>(std::countl_one(first));
  if (length < 2 || length > 4 || length > text.size()) return 0;
  uint32_t code = first & (0x7fU >> length);
  for (const char next : text.substr(1, length - 1)) {
    if ((next & 0xc0) != 0x80) return 0;
    code = (code << 6) | static_cast<uint32_t>(next & 0x3f);
  }
  constexpr std::array<uint32_t, 3> least{0xa0, 0x800, 0x10000};
  const bool turns_the_text = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  const bool is_no_character = (code >= 0xd800 && code <= 0xdfff) || code > 0x10ffff;
  return code < least.at(length - 2) || turns_the_text || is_no_character ? 0 : length;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const size_t length = printable_length(text);
    result += length == 0 ? fmt::format("\\x{:02x}", static_cast<uint8_t>(text[0])) : text.substr(0, length);
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return result;
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("_-+=/.,:@").find(static_cast<char>(letter)) != std::string::npos;
  };
  if (printable(text) != text) {
    // POSIX has no escapes in quotes, but its printf has.
    std::string format;
    for (const unsigned char letter : text) {
      format += is_plain(letter) && letter != '-' ? std::string(1, static_cast<char>(letter))
                                                  : fmt::format("\\{:03o}", letter);
    }
    return "\"$(printf '" + format + "')\"";
  }
  const auto needs_no_quotes = [&](unsigned char letter) { return letter >= 0x80 || is_plain(letter); };
  if (!text.empty() && std::ranges::all_of(text, needs_no_quotes)) return std::string(text);
  return fmt::format("'{}'", replace_all(std::string(text), "'", "'\\''"));
}

std::string shell_words(const Strings& texts) {
  Strings quoted;
  for (const std::string& text : texts) quoted.push_back(shell_word(text));
  return join(quoted, " ");
}

}  // namespace gpudeps
