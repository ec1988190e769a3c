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

}  // namespace gpudeps
