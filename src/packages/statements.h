#pragma once

#include "util/text.h"

/// Just enough of Python's grammar to tell which statements a module is sure to run. Nothing is evaluated.
namespace gpudeps {

/// A logical line, without its comments and the contents of its triple-quoted strings.
struct Statement {
  size_t indent = 0;
  std::string text;
};

std::vector<Statement> statements_in(std::string_view source);

/// The simple statements that run on every import of a module, and whose failure fails it.
Strings certain_statements(const std::vector<Statement>& module);

}  // namespace gpudeps
