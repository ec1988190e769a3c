#pragma once

#include <cstdint>
#include <string_view>

namespace gpudeps {

/// Finds where a JSON object ends, while its text arrives in pieces. It checks only enough of the grammar to notice
/// soon that other text has taken over.
class ObjectEnd {
 public:
  enum class State : uint8_t { open, closed, broken, too_deep };

  /// `text` is all that there is so far, from the opening brace on.
  State follow(std::string_view text);
  /// How much of the text belongs to the object.
  size_t length() const { return length_; }

 private:
  bool take(char letter);

  size_t length_ = 0;
  uint64_t depth_ = 0;
  bool in_string_ = false;
  bool escaped_ = false;
  std::string_view may_come_next_ = "{";
};

}  // namespace gpudeps
