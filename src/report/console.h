#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "util/text.h"

namespace gpudeps {

enum class Style : uint8_t { plain, bold, faint, red, yellow, green, cyan };

/// One of the command's output streams. Whatever passes through it is made printable first.
class Printer {
 public:
  /// `columns` is the terminal's width, or 0 if the stream is none.
  Printer(std::ostream& stream, size_t columns, bool colour) : stream_(stream), columns_(columns), colour_(colour) {}

  struct Cell {
    Cell(std::string words, Style look = Style::plain) : text(std::move(words)), style(look) {}
    Cell(const char* words, Style look = Style::plain) : text(words), style(look) {}
    std::string text;
    Style style;
  };
  using Row = std::vector<Cell>;

  void line(const Cell& text = "");
  /// `text` after `lead`. On a terminal it is broken at spaces, and goes on at `indent`.
  void paragraph(const Cell& lead, const std::string& text, size_t indent);
  /// Pads the cells into columns, so that a caller can print other lines between the rows.
  static std::vector<Row> aligned(std::vector<Row> rows);
  void row(const Row& cells);
  /// A line that the next one replaces; nothing unless this is a terminal.
  void status(const std::string& text);
  /// Whether a line of this text fits on the terminal.
  bool fits(const std::string& text) const;

 private:
  void put(const Cell& cell);

  std::ostream& stream_;
  size_t columns_;
  bool colour_;
};

struct Console {
  std::istream& in;
  Printer out;
  Printer err;
};

}  // namespace gpudeps
