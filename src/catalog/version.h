#pragma once

#include <array>
#include <compare>
#include <optional>
#include <string>

namespace gpudeps {

/// Dotted numbers. Missing ones compare as 0, and are not printed. Leading zeros are kept, as in the driver 580.65.06.
class Version {
 public:
  Version(std::initializer_list<unsigned> numbers);

  /// All of `text` must be one to four numbers.
  static std::optional<Version> parse(std::string_view text);
  /// Takes up to `most` numbers off the start of `text`.
  static std::optional<Version> take(std::string_view& text, size_t most);
  /// Up to `most` numbers that follow the last `mark` in `text`.
  static std::optional<Version> after(std::string_view text, std::string_view mark, size_t most);
  /// Up to `most` numbers that `text` starts with.
  static std::optional<Version> leading(std::string_view text, size_t most) { return take(text, most); }

  unsigned operator[](size_t index) const { return numbers_.at(index); }
  size_t size() const { return size_; }
  Version first(size_t count) const;
  std::string text() const;
  /// Whether the numbers that both have are equal: 12.4 agrees with 12.4.127.
  bool agrees_with(const Version& other) const { return first(other.size()) == other.first(size()); }

  bool operator==(const Version& other) const { return numbers_ == other.numbers_; }
  std::strong_ordering operator<=>(const Version& other) const { return numbers_ <=> other.numbers_; }

 private:
  std::array<unsigned, 4> numbers_{};
  std::array<uint8_t, 4> digits_{};
  uint8_t size_ = 0;
};

std::optional<unsigned> major_of(const std::optional<Version>& version);
std::string text_or(const std::optional<Version>& version, std::string_view unknown);

}  // namespace gpudeps
