#include "packages/platform_tests.h"

#include <map>

#include "catalog/version.h"

namespace gpudeps {
namespace {

/// `import sys as _sys` is a common habit.
std::string expression_of(Tokens tokens) {
  const std::string text = join({tokens.begin(), tokens.end()}, "");
  return text.substr(text.starts_with('_') ? 1 : 0);
}

/// The items of a tuple, list or set, or the one token by itself. None if it is any other expression.
Strings items_of(Tokens tokens) {
  if (tokens.size() == 1) return {std::string(tokens[0])};
  if (tokens.size() < 3 || !has("([{", tokens.front()) || !has(")]}", tokens.back())) return {};
  if (has("([{", tokens[1])) return items_of(tokens.subspan(1, std::min<size_t>(tokens.size() - 2, 256)));
  Strings items;
  for (size_t index = 1; index + 1 < tokens.size(); index += 2) {
    if (index + 2 < tokens.size() && tokens[index + 1] != ",") return {};
    items.emplace_back(tokens[index]);
  }
  return items;
}

std::optional<std::string> text_value(Tokens tokens, const PythonPlatform& platform) {
  if (tokens.size() == 1 && string_in(tokens[0])) return string_in(tokens[0]);
  const std::map<std::string, std::string> values{{"sys.platform", "linux"},
                                                  {"os.name", "posix"},
                                                  {"platform.system()", "Linux"},
                                                  {"platform.machine()", platform.machine}};
  const std::string expression = expression_of(tokens);
  const auto found = values.find(replace_all(expression, ".lower()", ""));
  if (found == values.end()) return std::nullopt;
  return has(expression, ".lower()") ? lower(found->second) : found->second;
}

Truth any_string_fits(Tokens strings, const std::function<bool(const std::string&)>& fits) {
  const Strings items = items_of(strings);
  Truth truth = items.empty() ? Truth::maybe : Truth::no;
  for (const std::string& item : items)
    truth = std::max(truth, string_in(item) ? truth_of(fits(*string_in(item))) : Truth::maybe);
  return truth;
}

/// Such as sys.platform.startswith(("win", "cygwin")).
Truth decide_start(Tokens tokens, const PythonPlatform& platform) {
  constexpr std::string_view method = ".startswith";
  const auto call = std::ranges::find_if(tokens, [&](std::string_view token) { return token.ends_with(method); });
  if (call == tokens.end()) return Truth::maybe;
  std::vector<std::string_view> subject(tokens.begin(), call + 1);
  subject.back().remove_suffix(method.size());
  const auto value = text_value(subject, platform);
  if (!value) return Truth::maybe;
  return any_string_fits({call + 1, tokens.end()}, [&](const std::string& start) { return value->starts_with(start); });
}

Truth decide_release(const Relation& relation, const PythonPlatform& platform) {
  const auto python = Version::parse(platform.python);
  if (!python) return Truth::maybe;
  const uint64_t major = (*python)[0];
  const uint64_t minor = (*python)[1];
  const std::map<std::string, std::vector<uint64_t>> parts{
      {"", {major, minor, 0}}, {"[:3]", {major, minor, 0}}, {"[:2]", {major, minor}}, {"[0:2]", {major, minor}},
      {"[0]", {major}},        {".major", {major}},         {"[1]", {minor}},         {".minor", {minor}}};
  const auto part = parts.find(replace_all(expression_of(relation.left), "sys.version_info", ""));
  std::vector<uint64_t> bound;
  for (const std::string& item : items_of(relation.right)) {
    if (!to_number(item)) return Truth::maybe;
    bound.push_back(*to_number(item));
  }
  const bool asks_for_the_third_number = bound.size() > 2 && bound[0] == major && bound[1] == minor;
  if (part == parts.end() || bound.empty() || asks_for_the_third_number) return Truth::maybe;
  return relation_holds(relation.sign, part->second <=> bound);
}

}  // namespace

Truth decide_platform_test(const Relation& relation, const PythonPlatform& platform) {
  const std::string subject = expression_of(relation.left);
  if (relation.sign.empty()) {
    // NumPy and its kin import nothing while they are being built: `if __NUMPY_SETUP__:`.
    const bool is_false = subject.ends_with("TYPE_CHECKING") || subject.ends_with("_SETUP__") || subject == "False";
    return is_false ? Truth::no : decide_start(relation.left, platform);
  }
  if (subject.starts_with("sys.version_info")) return decide_release(relation, platform);
  const auto left = text_value(relation.left, platform);
  const auto right = text_value(relation.right, platform);
  if (!left) return Truth::maybe;
  if (right)
    return relation.sign == "in" ? truth_of(has(*right, *left)) : relation_holds(relation.sign, *left <=> *right);
  if (relation.sign != "in") return Truth::maybe;
  return any_string_fits(relation.right, [&](const std::string& item) { return item == *left; });
}

}  // namespace gpudeps
