#include "util/text.h"

#include <array>
#include <cctype>
#include <charconv>

namespace gpudeps {
namespace {

void for_each_word(std::string_view text, std::string_view separators,
                   const std::function<void(std::string_view)>& visit) {
  // The string's own find_first_of calls memchr for every letter.
  std::array<bool, 256> table{};
  for (const char letter : separators) table[static_cast<unsigned char>(letter)] = true;
  const auto separates = [&](unsigned char letter) { return table[letter]; };
  for (const auto* start = text.begin(); (start = std::find_if_not(start, text.end(), separates)) != text.end();) {
    const auto* end = std::find_if(start, text.end(), separates);
    visit({start, end});
    start = end;
  }
}

}  // namespace

Strings split(std::string_view text, std::string_view separators) {
  Strings pieces;
  while (true) {
    const size_t end = text.find_first_of(separators);
    pieces.emplace_back(text.substr(0, end));
    if (end == std::string_view::npos) return pieces;
    text.remove_prefix(end + 1);
  }
}

Strings words(std::string_view text, std::string_view separators) {
  Strings pieces;
  for_each_word(text, separators, [&](std::string_view word) { pieces.emplace_back(word); });
  return pieces;
}

void for_each_line(std::string_view text, const std::function<void(std::string_view)>& visit) {
  for_each_word(text, "\r\n", visit);
}

std::string join(const Strings& pieces, std::string_view separator) {
  std::string text;
  for (const std::string& piece : pieces) {
    if (&piece != pieces.data()) text += separator;
    text += piece;
  }
  return text;
}

std::string some_of(const Strings& names, size_t most) {
  if (names.size() <= most) return join(names, ", ");
  return join(Strings(names.begin(), names.begin() + static_cast<ptrdiff_t>(most)), ", ") + " and " +
         std::to_string(names.size() - most) + " more";
}

std::string counted(size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blank = " \t\r\n";
  const size_t start = text.find_first_not_of(blank);
  return start == std::string_view::npos ? "" : text.substr(start, text.find_last_not_of(blank) - start + 1);
}

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& letter : result) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return result;
}

std::string upper(std::string_view text) {
  std::string result(text);
  for (char& letter : result) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  return result;
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string_view without_bom(std::string_view text) { return text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0); }

std::optional<uint64_t> to_number(std::string_view text, int base) {
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value, base);
  if (error != std::errc() || end != text.end()) return std::nullopt;
  return value;
}

}  // namespace gpudeps
