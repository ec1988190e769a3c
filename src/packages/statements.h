#pragma once

#include "util/text.h"

/// Just enough of Python's grammar to split a module into statements.
namespace gpudeps {

/// A simple statement, or the head of a compound one with its colon. It has no comments, and its triple-quoted strings
/// are empty.
struct Statement {
  size_t indent = 0;
  std::string text;
};

std::vector<Statement> statements_in(std::string_view source);
/// The modules that a statement may import, with the dots of a relative import: `.a` and `.a.b` for `from .a import b`.
Strings imported_modules(std::string_view statement);

}  // namespace gpudeps
