#include "cluster/damage.h"

#include <array>

#include "util/text.h"

namespace gpudeps {
namespace {

using std::string_view_literals::operator""sv;

/// Without spacing, backslashes, colour codes and the NULs of wide characters, and with 0 for each digit.
std::string bare_json(std::string_view text) {
  std::string bare;
  bool in_colour_code = false;
  for (const char letter : text) {
    if (in_colour_code || letter == '\x1b') {
      in_colour_code = letter != 'm';
    } else if (!contains(" \t\r\\\0"sv, letter)) {
      bare += is_digit(letter) ? '0' : letter;
    }
  }
  return bare;
}

bool has_any(std::string_view text, std::initializer_list<std::string_view> pieces) {
  return std::ranges::any_of(pieces, [&](std::string_view piece) { return has(text, piece); });
}

/// Hardly any other program prints these.
bool has_key_of_ours(std::string_view bare) {
  return has_any(bare, {R"("library_file":)", R"("mixed_with":)", R"("installs":[)", R"("details":[{"label":)",
                        R"("verdicts":[{"name":)"});
}

}  // namespace

bool is_broken_report(std::string_view text) {
  const std::string bare = bare_json(text);
  return has_key_of_ours(bare) || (bare.size() > 2 && R"({"schema":)"sv.starts_with(bare)) ||
         has_any(bare, {R"("schema":0)", R"("covers":[)", R"("cuda_libraries":)", R"("driver":"0)", R"("driver":null)",
                        R"("findings":[)", R"("plugins":[)", R"("problems":[)", R"("verdicts":[)"});
}

std::optional<Damage> damage_in(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, const char*>, 5> compressors{{{"\x1f\x8b\x08", "gzip"},
                                                                                 {"\x28\xb5\x2f\xfd", "zstd"},
                                                                                 {"\3757zXZ", "xz"},
                                                                                 {"1AY&SY", "bzip2"},
                                                                                 {"PK\x03\x04", "zip"}}};
  for (const auto& [magic, tool] : compressors) {
    if (has(text, magic))
      return Damage{std::string("it is compressed with ") + tool, "unpack it, and compare again", true};
  }
  if (has(text, "\"\0"sv) && is_broken_report(text))
    return Damage{"it is UTF-16 or UTF-32 text", "convert it to UTF-8 with iconv, and compare again", true};
  if (!has(text, "\"") || !has_key_of_ours(bare_json(text))) return std::nullopt;
  if (has(text, "\"\x1b["))
    return Damage{"the report holds colour codes", "save it without colours, as jq -M does", true};
  if (has(text, "\\\":")) return Damage{"the report is inside a JSON string", "take it out, as jq -r does", true};
  return Damage{"a part of the report is missing"};
}

}  // namespace gpudeps
