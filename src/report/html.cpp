#include "report/html.h"

#include "util/quoting.h"

namespace gpudeps {

std::string escaped(std::string_view text) {
  std::string markup;
  for (const char letter : printable(text)) {
    if (contains(std::string_view("&<>\"'"), letter)) {
      markup += "&#" + std::to_string(static_cast<int>(letter)) + ";";
    } else {
      markup += letter;
    }
  }
  return markup;
}

}  // namespace gpudeps
