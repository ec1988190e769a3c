#include "catalog/version.h"

#include <fmt/format.h>

#include <charconv>

#include "util/text.h"

namespace gpudeps {

Version::Version(std::initializer_list<unsigned> numbers) {
  for (const unsigned number : numbers) numbers_.at(size_++) = number;
}

std::optional<Version> Version::take(std::string_view& text, size_t most) {
  Version version{};
  while (version.size_ < most) {
    const bool is_first = version.size_ == 0;
    if (!is_first && !text.starts_with('.')) break;
    unsigned number = 0;
    const char* start = text.data() + (is_first ? 0 : 1);
    const auto [end, error] = std::from_chars(start, text.end(), number);
    if (error != std::errc()) break;
    version.digits_.at(version.size_) = static_cast<uint8_t>(end - start);
    version.numbers_.at(version.size_++) = number;
    text = std::string_view(end, text.end());
  }
  return version.size_ == 0 ? std::nullopt : std::optional(version);
}

std::optional<Version> Version::after(std::string_view text, std::string_view mark, size_t most) {
  const size_t at = text.rfind(mark);
  return at == std::string_view::npos ? std::nullopt : leading(text.substr(at + mark.size()), most);
}

std::optional<Version> Version::parse(std::string_view text) {
  const auto version = take(text, 4);
  return text.empty() ? version : std::nullopt;
}

Version Version::first(size_t count) const {
  Version head = *this;
  while (head.size_ > count) head.numbers_.at(--head.size_) = 0;
  return head;
}

std::string Version::text() const {
  Strings pieces;
  for (size_t index = 0; index < size_; ++index) {
    pieces.push_back(fmt::format("{:0{}}", numbers_.at(index), digits_.at(index)));
  }
  return join(pieces, ".");
}

std::optional<unsigned> major_of(const std::optional<Version>& version) {
  return version ? std::optional((*version)[0]) : std::nullopt;
}

std::string text_or(const std::optional<Version>& version, std::string_view unknown) {
  return version ? version->text() : std::string(unknown);
}

}  // namespace gpudeps
