#pragma once

#include <span>

#include "util/text.h"

/// The logic that a requirement's marker and a test in Python share.
namespace gpudeps {

/// `and` is the lesser of two, and `or` the greater.
enum class Truth : uint8_t { no, maybe, yes };

inline Truth truth_of(std::optional<bool> answer) {
  if (!answer) return Truth::maybe;
  return *answer ? Truth::yes : Truth::no;
}
inline Truth opposite(Truth truth) { return truth == Truth::maybe ? truth : truth_of(truth == Truth::no); }

/// Dotted names, numbers, strings with their quotes, and operators.
using Tokens = std::span<const std::string_view>;
std::vector<std::string_view> tokens_of(std::string_view text);
/// What a token holds between its quotes; nothing if it is no string.
std::optional<std::string> string_in(std::string_view token);

/// What lies between `and`, `or` and `not`. Where it compares nothing, all of it is `left`.
struct Relation {
  Tokens left;
  /// Such as `==` or `in`. `not in` is given as `in`.
  std::string_view sign;
  Tokens right;
};

Truth evaluate_condition(std::string_view text, const std::function<Truth(const Relation&)>& decide);
/// Whether `==`, `<=` or the like holds between two things in this order.
Truth relation_holds(std::string_view sign, std::weak_ordering order);

/// What conditions may ask about the interpreter, which runs on Linux.
struct PythonPlatform {
  /// X.Y, or 3* if nothing tells.
  std::string python = "3*";
  /// As `uname -m` prints it.
  std::string machine;
};

}  // namespace gpudeps
