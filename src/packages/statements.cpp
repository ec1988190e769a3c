#include "packages/statements.h"

#include <span>

namespace gpudeps {
namespace {

/// Of the string that `text` starts with, its quotes included.
size_t string_length(std::string_view text, size_t quote_length) {
  const std::string_view quotes = text.substr(0, quote_length);
  for (size_t at = quote_length; at < text.size(); at += text[at] == '\\' ? 2U : 1U) {
    if (text[at] == quotes[0] && text.substr(at).starts_with(quotes)) return at + quote_length;
    if (text[at] == '\n' && quote_length == 1) return at;
  }
  return text.size();
}

/// Takes one logical line off `source`.
std::string take_line(std::string_view& source) {
  std::string line;
  for (int brackets = 0; !source.empty();) {
    const char letter = source.front();
    size_t length = 1;
    if (letter == '#') {
      length = std::min(source.find('\n'), source.size());
    } else if (letter == '"' || letter == '\'') {
      const bool is_triple = source.starts_with(std::string(3, letter));
      length = string_length(source, is_triple ? 3 : 1);
      line += is_triple ? "''" : source.substr(0, length);
    } else if (letter == '\n' && brackets <= 0 && !line.ends_with('\\')) {
      source.remove_prefix(1);
      break;
    } else if (letter != '\r') {
      if (letter == '(' || letter == '[' || letter == '{') ++brackets;
      if (letter == ')' || letter == ']' || letter == '}') --brackets;
      line += letter == '\n' ? ' ' : letter;
    }
    source.remove_prefix(length);
  }
  return line;
}

using Block = std::span<const Statement>;

/// A statement, and all that is indented below it.
struct Clause {
  std::string_view head;
  Block body;
};

std::vector<Clause> clauses_of(Block block) {
  std::vector<Clause> clauses;
  while (!block.empty()) {
    size_t end = 1;
    while (end < block.size() && block[end].indent > block.front().indent) ++end;
    clauses.push_back({block.front().text, block.subspan(1, end - 1)});
    block = block.subspan(end);
  }
  return clauses;
}

/// `rest` is what follows a `try`.
bool handlers_raise_again(std::span<const Clause> rest) {
  for (const Clause& clause : rest) {
    if (!clause.head.starts_with("except")) break;
    if (clause.body.empty() || !clauses_of(clause.body).back().head.starts_with("raise")) return false;
  }
  return true;
}

void add_certain(Block block, Strings& certain) {
  const std::vector<Clause> clauses = clauses_of(block);
  for (size_t index = 0; index < clauses.size(); ++index) {
    const auto& [head, body] = clauses[index];
    if (body.empty()) certain.emplace_back(head);
    // NumPy and its kin import nothing while they are being built: `if __NUMPY_SETUP__:`.
    const bool is_outside_setup = head == "else:" && index > 0 && clauses[index - 1].head.ends_with("_SETUP__:");
    if (is_outside_setup || (head == "try:" && handlers_raise_again(std::span(clauses).subspan(index + 1)))) {
      add_certain(body, certain);
    }
  }
}

}  // namespace

std::vector<Statement> statements_in(std::string_view source) {
  std::vector<Statement> statements;
  for (source = without_bom(source); !source.empty();) {
    const std::string line = take_line(source);
    if (const std::string_view text = trim(line); !text.empty()) {
      statements.push_back({line.find_first_not_of(" \t"), std::string(text)});
    }
  }
  return statements;
}

Strings certain_statements(const std::vector<Statement>& module) {
  Strings certain;
  add_certain(module, certain);
  return certain;
}

}  // namespace gpudeps
