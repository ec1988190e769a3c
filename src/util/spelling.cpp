#include "util/spelling.h"

namespace gpudeps {
namespace {

/// How many insertions, deletions, changes and swaps of neighbours turn one into the other.
size_t edits_between(std::string_view one, std::string_view other) {
  std::vector<std::vector<size_t>> edits(one.size() + 1, std::vector<size_t>(other.size() + 1));
  for (size_t i = 0; i <= one.size(); ++i) {
    for (size_t j = 0; j <= other.size(); ++j) {
      size_t& least = edits[i][j] = i + j;
      if (i == 0 || j == 0) continue;
      least = std::min(
          {edits[i - 1][j] + 1, edits[i][j - 1] + 1, edits[i - 1][j - 1] + (one[i - 1] == other[j - 1] ? 0 : 1)});
      const bool is_swap = i > 1 && j > 1 && one[i - 1] == other[j - 2] && one[i - 2] == other[j - 1];
      if (is_swap) least = std::min(least, edits[i - 2][j - 2] + 1);
    }
  }
  return edits.back().back();
}

}  // namespace

std::string nearest_spelling(std::string_view word, const Strings& choices) {
  return std::ranges::min(choices, {}, [&](const std::string& choice) { return edits_between(lower(word), choice); });
}

std::optional<std::string> closest_spelling(std::string_view word, const Strings& choices) {
  if (choices.empty()) return std::nullopt;
  const std::string nearest = nearest_spelling(word, choices);
  return edits_between(lower(word), nearest) <= std::min<size_t>(2, nearest.size() / 2) ? std::optional(nearest)
                                                                                        : std::nullopt;
}

}  // namespace gpudeps
