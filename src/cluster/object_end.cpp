#include "cluster/object_end.h"

#include "util/limits.h"
#include "util/text.h"

namespace gpudeps {

ObjectEnd::State ObjectEnd::follow(std::string_view text) {
  while (length_ < text.size()) {
    if (!take(text[length_])) return State::broken;
    ++length_;
    if (depth_ == 0) return State::closed;
    if (depth_ > limits::report_depth) return State::too_deep;
  }
  return State::open;
}

bool ObjectEnd::take(char letter) {
  if (in_string_) {
    in_string_ = escaped_ || letter != '"';
    escaped_ = !escaped_ && letter == '\\';
    return static_cast<unsigned char>(letter) >= ' ';
  }
  if (letter == ' ' || letter == '\t' || letter == '\r') return true;
  if (!contains(may_come_next_, letter)) return false;
  in_string_ = letter == '"';
  if (letter == '{' || letter == '[') ++depth_;
  if (letter == '}' || letter == ']') --depth_;
  if (letter == '{') {
    may_come_next_ = "\"}";
  } else if (letter == '"' || letter == '}' || letter == ']') {
    may_come_next_ = ":,}]";
  } else {
    may_come_next_ = "\",{}[]0123456789+-.Eaeflnrstu";
  }
  return true;
}

}  // namespace gpudeps
