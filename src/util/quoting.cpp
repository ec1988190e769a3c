#include "util/quoting.h"

#include <fmt/format.h>

#include <cctype>

namespace gpudeps {

std::string printable(std::string_view text) {
  // fmt also adds quotes, and escapes quotes and backslashes, which a terminal has no need of.
  const std::string quoted = fmt::format("{:?}", text);
  std::string result;
  for (size_t at = 1; at + 1 < quoted.size(); ++at) {
    if (quoted[at] == '\\' && (quoted[at + 1] == '"' || quoted[at + 1] == '\\')) ++at;
    result += quoted[at];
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
    for (const char letter : text) {
      const auto byte = static_cast<unsigned char>(letter);
      format += is_plain(byte) && letter != '-' ? std::string(1, letter) : fmt::format("\\{:03o}", byte);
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
