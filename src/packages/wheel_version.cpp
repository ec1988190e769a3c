#include "packages/wheel_version.h"

#include <fmt/ranges.h>

#include <charconv>
#include <utility>

namespace gpudeps {
namespace {

bool take_text(std::string_view& text, std::string_view start) {
  if (!text.starts_with(start)) return false;
  text.remove_prefix(start.size());
  return true;
}

std::optional<uint64_t> take_number(std::string_view& text, std::string_view after = {}) {
  uint64_t number = 0;
  if (!text.starts_with(after)) return std::nullopt;
  const auto [end, error] = std::from_chars(text.begin() + after.size(), text.end(), number);
  if (error != std::errc()) return std::nullopt;
  text = {end, text.end()};
  return number;
}

void skip_separator(std::string_view& text) {
  if (text.find_first_of("-_.") == 0) text.remove_prefix(1);
}

/// The number of a part such as `.post1`, `-rc.2` or `dev`, whose word is one of `spellings`.
std::optional<uint64_t> take_suffix(std::string_view& text, std::initializer_list<std::string_view> spellings) {
  std::string_view rest = text;
  skip_separator(rest);
  if (std::ranges::none_of(spellings, [&](std::string_view word) { return take_text(rest, word); })) return {};
  skip_separator(text = rest);
  return take_number(text).value_or(0);
}

std::vector<uint64_t> first_numbers(std::vector<uint64_t> release, size_t count) {
  release.resize(count);
  return release;
}

/// What orders versions, as the PEP lists it.
auto order_key(const WheelVersion& version) {
  std::vector<uint64_t> release = version.release;
  while (!release.empty() && release.back() == 0) release.pop_back();
  // 1.0.dev1 comes before 1.0a1, and 1.0 after 1.0rc1.
  const auto pre = version.pre.value_or(std::pair(version.dev && !version.post ? ' ' : 'z', uint64_t{0}));
  std::vector<std::pair<std::optional<uint64_t>, std::string>> local;
  for (const std::string& piece : words(version.local, "."))
    local.emplace_back(to_number(piece), to_number(piece) ? "" : piece);
  return std::tuple(version.epoch, release, pre, version.post, version.dev.value_or(UINT64_MAX), local);
}

bool starts_like(const WheelVersion& version, const WheelVersion& start, size_t count) {
  return version.epoch == start.epoch && first_numbers(version.release, count) == first_numbers(start.release, count);
}

/// `<V` takes no pre-release of V, and `>V` no post-release of it.
bool is_beyond(const WheelVersion& version, bool is_below, WheelVersion bound) {
  if (is_below && !bound.pre && !bound.dev) bound.dev = 0;
  if (!is_below && !bound.post && !bound.dev) bound.post = UINT64_MAX;
  return is_below ? version < bound : version > bound;
}

std::optional<bool> meets(std::string_view version_text, std::string_view specifier) {
  const std::string_view comparison = specifier.substr(0, specifier.find_first_not_of("<>=!~"));
  std::string_view bound_text = trim(specifier.substr(comparison.size()));
  if (comparison == "===") return lower(version_text) == lower(bound_text);
  const bool is_prefix = bound_text.ends_with(".*");
  if (is_prefix) bound_text.remove_suffix(2);
  auto version = WheelVersion::parse(version_text);
  const auto bound = WheelVersion::parse(bound_text);
  if (!version || !bound) return std::nullopt;
  if (bound->local.empty()) version->local.clear();

  if (comparison == "==" || comparison == "!=") {
    if (is_prefix && (bound->pre || bound->post || bound->dev || !bound->local.empty())) return std::nullopt;
    const bool is_equal = is_prefix ? starts_like(*version, *bound, bound->release.size()) : version == bound;
    return is_equal == (comparison == "==");
  }
  if (is_prefix || !bound->local.empty()) return std::nullopt;
  if (comparison == "<=") return *version <= *bound;
  if (comparison == ">=") return *version >= *bound;
  if (comparison == "<" || comparison == ">") return is_beyond(*version, comparison == "<", *bound);
  if (comparison != "~=" || bound->release.size() < 2) return std::nullopt;
  return *version >= *bound && starts_like(*version, *bound, bound->release.size() - 1);
}

}  // namespace

std::optional<WheelVersion> WheelVersion::parse(std::string_view text) {
  const std::string plain = lower(trim(text));
  std::string_view rest = plain;
  WheelVersion version;
  take_text(rest, "v");
  auto number = take_number(rest);
  if (number && rest.starts_with('!')) version.epoch = *std::exchange(number, take_number(rest, "!"));
  for (; number; number = take_number(rest, ".")) version.release.push_back(*number);

  if (const auto alpha = take_suffix(rest, {"alpha", "a"})) {
    version.pre = {'a', *alpha};
  } else if (const auto beta = take_suffix(rest, {"beta", "b"})) {
    version.pre = {'b', *beta};
  } else if (const auto candidate = take_suffix(rest, {"rc", "c", "preview", "pre"})) {
    version.pre = {'r', *candidate};
  }
  version.post = take_number(rest, "-");
  if (!version.post) version.post = take_suffix(rest, {"post", "rev", "r"});
  version.dev = take_suffix(rest, {"dev"});

  if (take_text(rest, "+")) {
    const Strings pieces = split(std::exchange(rest, ""), "-_.");
    version.local = join(pieces, ".");
    const size_t other = version.local.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.");
    if (contains(pieces, "") || other != std::string::npos) return std::nullopt;
  }
  return rest.empty() && !version.release.empty() ? std::optional(version) : std::nullopt;
}

std::weak_ordering WheelVersion::operator<=>(const WheelVersion& other) const {
  return order_key(*this) <=> order_key(other);
}

std::optional<bool> satisfies(std::string_view version, std::string_view specifiers) {
  bool meets_all = true;
  for (const std::string& specifier : split(specifiers, ",")) {
    const auto answer = trim(specifier).empty() ? true : meets(version, trim(specifier));
    if (!answer) return std::nullopt;
    meets_all = meets_all && *answer;
  }
  return meets_all;
}

bool pin_accepts(std::string_view pin, std::string_view version) {
  return satisfies(version, "==" + std::string(pin)).value_or(pin == version);
}

std::optional<Version> release_of_wheel(std::string_view version) {
  const auto parsed = WheelVersion::parse(version.substr(0, version.rfind(".*")));
  if (!parsed) return std::nullopt;
  const auto numbers = first_numbers(parsed->release, std::min<size_t>(parsed->release.size(), 4));
  return Version::parse(fmt::format("{}", fmt::join(numbers, ".")));
}

std::string local_part(std::string_view version) { return WheelVersion::parse(version).value_or(WheelVersion{}).local; }

}  // namespace gpudeps
