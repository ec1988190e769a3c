#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gpudeps {

using Strings = std::vector<std::string>;

/// The pieces between any of `separators`, empty ones included.
Strings split(std::string_view text, std::string_view separators);
/// The same without the empty pieces.
Strings words(std::string_view text, std::string_view separators = " \t\r\n");
/// Visits each line that is not empty, without keeping any. A line ends in LF, CRLF or CR.
void for_each_line(std::string_view text, const std::function<void(std::string_view)>& visit);
std::string join(const Strings& pieces, std::string_view separator);
/// A few names, and how many more there are.
std::string some_of(const Strings& names, size_t most = 6);
/// "1 file" or "2 files".
std::string counted(size_t count, const std::string& noun);
std::string_view trim(std::string_view text);
std::string lower(std::string_view text);
std::string upper(std::string_view text);
std::string replace_all(std::string text, std::string_view from, std::string_view to);
std::string_view without_bom(std::string_view text);

/// The number that all of `text` spells.
std::optional<uint64_t> to_number(std::string_view text, int base = 10);

inline bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
inline bool has(std::string_view text, std::string_view piece) { return text.find(piece) != std::string_view::npos; }

template <class Range, class T>
bool contains(const Range& range, const T& value) {
  return std::find(range.begin(), range.end(), value) != range.end();
}

template <class T>
void add_once(std::vector<T>& items, const std::type_identity_t<T>& item) {
  if (!contains(items, item)) items.push_back(item);
}

template <class T>
void append(std::vector<T>& items, const std::vector<T>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

}  // namespace gpudeps
