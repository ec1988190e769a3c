#include "packages/statements.h"

#include <array>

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

bool starts_a_block(std::string_view line) {
  constexpr std::array keywords{"if",   "elif", "else",  "try", "except", "finally",
                                "with", "for",  "while", "def", "class",  "async"};
  line = trim(line);
  return contains(keywords, line.substr(0, line.find_first_of(" \t(:*\"'")));
}

bool ends_before(std::string_view line, std::string_view rest) {
  if (rest.front() == '\n') return !line.ends_with('\\');
  return rest.front() == ';' || (rest.front() == ':' && !rest.starts_with(":=") && starts_a_block(line));
}

/// Takes one statement off `source`, up to the end of its logical line, a semicolon, or the colon of its head.
std::string take_statement(std::string_view& source) {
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
    } else if (brackets <= 0 && ends_before(line, source)) {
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

}  // namespace

std::vector<Statement> statements_in(std::string_view source) {
  std::vector<Statement> statements;
  // That of a statement which follows another on its line.
  std::optional<size_t> next_indent;
  for (source = without_bom(source); !source.empty();) {
    const std::string line = take_statement(source);
    const std::string_view end = source.substr(0, 1);
    source.remove_prefix(end.size());
    const size_t indent = next_indent.value_or(line.find_first_not_of(" \t"));
    if (!trim(line).empty()) statements.push_back({indent, std::string(trim(line)) + (end == ":" ? ":" : "")});
    next_indent = end == "\n" ? std::nullopt : std::optional(end == ":" ? indent + 1 : indent);
  }
  return statements;
}

Strings imported_modules(std::string_view statement) {
  const bool is_from = statement.starts_with("from ");
  const Strings tokens = is_from || statement.starts_with("import ") ? words(statement, " \t,()\\") : Strings{};
  if (tokens.size() < 2) return {};
  Strings modules;
  if (is_from) modules.push_back(tokens[1]);
  const std::string start = !is_from ? "" : tokens[1] + (tokens[1].ends_with('.') ? "" : ".");
  for (size_t index = is_from ? 3 : 1; index < tokens.size(); ++index) {
    if (tokens[index] != "as" && tokens[index - 1] != "as") modules.push_back(start + tokens[index]);
  }
  return modules;
}

}  // namespace gpudeps
