#include "report/console.h"

#include <array>
#include <ostream>

#include "util/quoting.h"

namespace gpudeps {
namespace {

bool starts_a_character(char byte) { return (byte & 0xc0) != 0x80; }

size_t width_of(const std::string& text) {
  return static_cast<size_t>(std::ranges::count_if(printable(text), starts_a_character));
}

}  // namespace

void Printer::put(const Cell& cell) {
  constexpr std::array codes{"", "1", "2", "1;31", "1;33", "32", "36"};
  if (!colour_ || cell.style == Style::plain) {
    stream_ << printable(cell.text);
    return;
  }
  stream_ << "\x1b[" << codes.at(static_cast<size_t>(cell.style)) << 'm' << printable(cell.text) << "\x1b[0m";
}

void Printer::line(const Cell& text) { row({text}); }

void Printer::row(const Row& cells) {
  for (const Cell& cell : cells) put(cell);
  stream_ << '\n';
}

bool Printer::fits(const std::string& text) const { return columns_ == 0 || width_of(text) <= columns_; }

void Printer::paragraph(const Cell& lead, const std::string& text, size_t indent) {
  put(lead);
  size_t used = width_of(lead.text);
  bool is_first = true;
  for (const std::string& word : split(text, " ")) {
    const size_t width = width_of(word);
    if (columns_ != 0 && used + 1 + width > columns_ && used > indent) {
      stream_ << '\n' << std::string(indent, ' ');
      used = indent;
    } else if (!is_first) {
      stream_ << ' ';
      ++used;
    }
    put(word);
    used += width;
    is_first = false;
  }
  stream_ << '\n';
}

std::vector<Printer::Row> Printer::aligned(std::vector<Row> rows) {
  std::vector<size_t> widths;
  for (Row& cells : rows) {
    while (!cells.empty() && cells.back().text.empty()) cells.pop_back();
    widths.resize(std::max(widths.size(), cells.size()));
    for (size_t column = 0; column + 1 < cells.size(); ++column) {
      widths[column] = std::max(widths[column], width_of(cells[column].text));
    }
  }
  for (Row& cells : rows) {
    for (size_t column = 0; column + 1 < cells.size(); ++column) {
      if (widths[column] != 0) cells[column].text.append(widths[column] + 2 - width_of(cells[column].text), ' ');
    }
  }
  return rows;
}

void Printer::status(const std::string& text) {
  if (columns_ == 0) return;
  std::string shown = printable(text);
  size_t length = std::min(shown.size(), columns_ - 1);
  while (length < shown.size() && length > 0 && !starts_a_character(shown[length])) --length;
  stream_ << '\r' << shown.substr(0, length) << "\x1b[K" << std::flush;
}

}  // namespace gpudeps
