#include "catalog/package_records.h"

#include <nlohmann/json.hpp>

#include "fs/paths.h"

namespace gpudeps {
namespace {

/// Takes one field and its separator off `text`. Returns false if that ended the line.
bool take_field(std::string_view& text, std::string& field) {
  bool quoted = false;
  for (bool at_start = true; !text.empty(); at_start = false) {
    const char letter = text.front();
    text.remove_prefix(1);
    if (letter == '"' && quoted && text.starts_with('"')) {
      text.remove_prefix(1);
      field += '"';
    } else if (letter == '"' && (quoted || at_start)) {
      quoted = !quoted;
    } else if (!quoted && (letter == ',' || letter == '\n' || letter == '\r')) {
      return letter == ',';
    } else {
      field += letter;
    }
  }
  return false;
}

struct MemberEnded : std::exception {};

/// The strings in a member of a JSON object, or nothing if the text breaks off before that member's end.
std::optional<Strings> strings_in_member(std::string_view text, std::string_view key) {
  using Event = nlohmann::json::parse_event_t;
  Strings strings;
  bool is_inside = false;
  const auto collect = [&](int depth, Event event, const nlohmann::json& parsed) {
    if (depth == 1 && event == Event::key) is_inside = parsed == key;
    if (is_inside && event == Event::value && parsed.is_string()) strings.push_back(parsed);
    // Only an exception stops the parser.
    if (is_inside && depth == 1 && (event == Event::value || event == Event::array_end)) throw MemberEnded{};
    return depth == 0 || (is_inside && depth == 1);
  };
  try {
    std::ignore = nlohmann::json::parse(text, collect, false);
  } catch (const MemberEnded&) {
    return strings;
  }
  return std::nullopt;
}

}  // namespace

void read_record(std::string_view text, const std::function<void(RecordedFile)>& visit) {
  text = without_bom(text);
  while (!text.empty()) {
    RecordedFile file;
    std::string size;
    bool more = take_field(text, file.path) && take_field(text, file.hash) && take_field(text, size);
    for (std::string extra; more; extra.clear()) more = take_field(text, extra);
    file.size = to_number(trim(size));
    if (!file.path.empty()) visit(std::move(file));
  }
}

Strings CondaPackage::member(std::string_view key) const {
  std::optional<Strings> strings;
  const auto text = read_text_until(record_file, [&](std::string_view start) {
    strings = strings_in_member(start, key);
    return strings.has_value();
  });
  return strings ? *strings : strings_in_member(text.value_or(""), key).value_or(Strings{});
}

bool CondaPackage::lists(const std::string& file) const {
  const std::string text = read_text(record_file).value_or("");
  const bool may_list = has(text, file) || has(text, "\\");
  return may_list && contains(strings_in_member(text, "files").value_or(Strings{}), file);
}

std::vector<CondaPackage> conda_packages(const std::string& prefix, std::string_view start) {
  std::vector<CondaPackage> packages;
  const std::string folder = join_path(prefix, "conda-meta");
  for (const std::string& file : names_in(folder, start)) {
    const Strings fields = split(file.substr(0, file.rfind('.')), "-");
    if (!file.ends_with(".json") || fields.size() < 3) continue;
    packages.push_back({join(Strings(fields.begin(), fields.end() - 2), "-"), fields.end()[-2], fields.back(),
                        join_path(folder, file)});
  }
  return packages;
}

}  // namespace gpudeps
