#include "packages/requirement.h"

#include <cctype>
#include <map>

namespace gpudeps {
namespace {

Truth compare_in_marker(const std::string& left, std::string_view sign, const std::string& right) {
  if (sign == "in") return truth_of(has(right, left));
  if (const auto answer = satisfies(left, std::string(sign) + right)) return truth_of(answer);
  return relation_holds(sign, left <=> right);
}

/// The values that a variable may have; none if they are not known. `other` is what it is compared with.
Strings marker_values(const std::string& variable, const PythonPlatform& platform, const std::string& other) {
  const std::map<std::string_view, std::string_view> fixed{{"os_name", "posix"},
                                                           {"sys_platform", "linux"},
                                                           {"platform_system", "Linux"},
                                                           {"platform_machine", platform.machine},
                                                           {"implementation_name", "cpython"},
                                                           {"python_implementation", "CPython"},
                                                           {"platform_python_implementation", "CPython"}};
  if (const auto found = fixed.find(variable); found != fixed.end()) return {std::string(found->second)};
  if (has(platform.python, "*")) return {};
  if (variable == "python_version") return {platform.python};
  if (variable != "python_full_version" && variable != "implementation_version") return {};
  // The third number is not known, and matters only if the marker names one.
  Strings values{platform.python + ".0", platform.python + ".999"};
  if (other.starts_with(platform.python + ".") && !has(other, "*")) values.push_back(other);
  return values;
}

Truth decide_marker(const Relation& relation, const PythonPlatform& platform, const std::optional<std::string>& extra) {
  if (relation.left.size() != 1 || relation.right.size() != 1) return Truth::maybe;
  const bool is_reversed = string_in(relation.left[0]).has_value();
  const std::string variable = replace_all(std::string((is_reversed ? relation.right : relation.left)[0]), ".", "_");
  auto other = string_in((is_reversed ? relation.left : relation.right)[0]);
  if (!other) return Truth::maybe;
  Strings values = marker_values(variable, platform, *other);
  if (variable == "extra" && extra) {
    values = {normalise_distribution_name(*extra)};
    other = normalise_distribution_name(*other);
  }
  std::optional<Truth> truth;
  for (const std::string& value : values) {
    const Truth one = compare_in_marker(is_reversed ? *other : value, relation.sign, is_reversed ? value : *other);
    truth = truth.value_or(one) == one ? one : Truth::maybe;
  }
  return truth.value_or(Truth::maybe);
}

}  // namespace

std::optional<Requirement> Requirement::parse(std::string_view text) {
  text = trim(text);
  const std::string_view name = text.substr(0, text.find_first_of(" \t[(<>=!~;@"));
  if (name.empty() || std::isalnum(static_cast<unsigned char>(name[0])) == 0) return std::nullopt;
  Requirement requirement{normalise_distribution_name(name)};
  text = trim(text.substr(name.size()));
  if (text.starts_with('[')) {
    const size_t end = text.find(']');
    if (end == std::string_view::npos) return std::nullopt;
    for (const std::string& extra : words(text.substr(1, end - 1), ", \t"))
      requirement.extras.push_back(normalise_distribution_name(extra));
    text = trim(text.substr(end + 1));
  }
  if (text.starts_with('@')) {
    // A URL may hold a semicolon, so only a blank ends it.
    text = trim(text.substr(1));
    requirement.url = text.substr(0, text.find_first_of(" \t"));
    text.remove_prefix(requirement.url.size());
  }
  const size_t marker = text.find(';');
  if (marker != std::string_view::npos) requirement.marker = trim(text.substr(marker + 1));
  requirement.specifiers = join(words(text.substr(0, marker), " \t()"), "");
  if (!satisfies("0", requirement.specifiers)) return std::nullopt;
  for (const std::string& specifier : words(requirement.specifiers, ",")) {
    if (specifier.starts_with("==")) requirement.pin = specifier.substr(specifier.starts_with("===") ? 3 : 2);
  }
  return requirement;
}

Truth marker_holds(std::string_view marker, const PythonPlatform& platform, const std::optional<std::string>& extra) {
  if (marker.empty()) return Truth::yes;
  return evaluate_condition(marker, [&](const Relation& relation) { return decide_marker(relation, platform, extra); });
}

std::string normalise_distribution_name(std::string_view name) { return join(words(lower(name), "-_."), "-"); }

}  // namespace gpudeps
