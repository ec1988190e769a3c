#include "packages/condition.h"

#include <cctype>
#include <utility>

namespace gpudeps {
namespace {

constexpr int deepest_condition = 32;

size_t token_length(std::string_view text) {
  if (text[0] == '"' || text[0] == '\'') return std::min(text.find(text[0], 1), text.size() - 1) + 1;
  const auto is_in_name = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '.';
  };
  const auto name = static_cast<size_t>(std::ranges::find_if_not(text, is_in_name) - text.begin());
  return std::max<size_t>({1, name, std::min(text.find_first_not_of("<>=!~"), text.size())});
}

/// The index of the first token outside all brackets that is one of `wanted`, or else the size.
size_t find_outermost(Tokens tokens, std::initializer_list<std::string_view> wanted) {
  int depth = 0;
  for (size_t index = 0; index < tokens.size(); ++index) {
    if (has(")]}", tokens[index])) --depth;
    if (depth == 0 && contains(wanted, tokens[index])) return index;
    if (has("([{", tokens[index])) ++depth;
  }
  return tokens.size();
}

struct Evaluation {
  Truth of(Tokens tokens, int depth) const {
    if (depth > deepest_condition) return Truth::maybe;
    Truth any = Truth::no;
    Truth all = Truth::yes;
    while (true) {
      const size_t end = find_outermost(tokens, {"and", "or"});
      all = std::min(all, of_operand(tokens.first(end), depth));
      if (end == tokens.size()) return std::max(any, all);
      if (tokens[end] == "or") any = std::max(any, std::exchange(all, Truth::yes));
      tokens = tokens.subspan(end + 1);
    }
  }

  Truth of_operand(Tokens tokens, int depth) const {
    if (tokens.empty()) return Truth::maybe;
    if (tokens[0] == "not") return opposite(of(tokens.subspan(1), depth + 1));
    if (tokens[0] == "(" && find_outermost(tokens, {")"}) == tokens.size() - 1)
      return of(tokens.subspan(1, tokens.size() - 2), depth + 1);
    const size_t at = find_outermost(tokens, {"==", "!=", "<", "<=", ">", ">=", "~=", "===", "in"});
    if (at == 0) return Truth::maybe;
    if (at == tokens.size()) return decide({tokens});
    if (tokens[at - 1] == "not") return opposite(decide({tokens.first(at - 1), tokens[at], tokens.subspan(at + 1)}));
    return decide({tokens.first(at), tokens[at], tokens.subspan(at + 1)});
  }

  const std::function<Truth(const Relation&)>& decide;
};

}  // namespace

std::vector<std::string_view> tokens_of(std::string_view text) {
  std::vector<std::string_view> tokens;
  for (; !text.empty(); text.remove_prefix(token_length(text))) {
    if (!has(" \t\r\n\\", text.substr(0, 1))) tokens.push_back(text.substr(0, token_length(text)));
  }
  return tokens;
}

std::optional<std::string> string_in(std::string_view token) {
  const bool is_string = token.size() > 1 && (token[0] == '"' || token[0] == '\'') && token.back() == token[0];
  return is_string ? std::optional(std::string(token.substr(1, token.size() - 2))) : std::nullopt;
}

Truth evaluate_condition(std::string_view text, const std::function<Truth(const Relation&)>& decide) {
  return Evaluation{decide}.of(tokens_of(text), 0);
}

Truth relation_holds(std::string_view sign, std::weak_ordering order) {
  if (sign == "==" || sign == "!=") return truth_of(std::is_eq(order) == (sign == "=="));
  if (sign == "<" || sign == ">=") return truth_of(std::is_lt(order) == (sign == "<"));
  if (sign == ">" || sign == "<=") return truth_of(std::is_gt(order) == (sign == ">"));
  return Truth::maybe;
}

}  // namespace gpudeps
