#include "packages/distribution.h"

#include <nlohmann/json.hpp>
#include <set>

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

std::string release_after(std::string_view specifiers, std::string_view comparison) {
  const size_t at = specifiers.find(comparison);
  if (at == std::string_view::npos) return {};
  const std::string_view rest = trim(specifiers.substr(at + comparison.size()));
  return std::string(rest.substr(0, rest.find_first_of(" ,)")));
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

bool is_shared_object_name(std::string_view name) {
  return name.ends_with(".so") || (has(name, ".so.") && is_digit(name.back()));
}

std::optional<Version> release_of_wheel(std::string_view version) { return Version::take(version, 4); }

bool pin_accepts(std::string_view pin, std::string_view version) {
  if (!has(pin, "+")) version = version.substr(0, version.find('+'));
  if (pin.ends_with(".*")) return (std::string(version) + ".").starts_with(pin.substr(0, pin.size() - 1));
  return pin == version || (Version::parse(pin) && Version::parse(pin) == Version::parse(version));
}

std::optional<unsigned> cuda_major_in_name(std::string_view name) {
  const size_t suffix = name.rfind("-cu");
  const auto number = suffix == std::string_view::npos ? std::nullopt : release_of_wheel(name.substr(suffix + 3));
  return number ? std::optional((*number)[0]) : std::nullopt;
}

Requirement parse_requirement(std::string_view text) {
  text = trim(text);
  const size_t marker = std::min(text.find(';'), text.size());
  const std::string_view specifiers = text.substr(0, marker);
  return {normalise_distribution_name(text.substr(0, text.find_first_of(" [(<>=!~;@"))),
          release_after(specifiers, "=="), release_after(specifiers, ">="), has(text.substr(marker), "extra")};
}

std::string Distribution::site() const { return parent_of(info_folder); }

std::string Distribution::installer() const {
  return lower(trim(read_text(join_path(info_folder, "INSTALLER")).value_or("")));
}

std::optional<DirectSource> Distribution::direct_source() const {
  const auto record =
      nlohmann::json::parse(read_text(join_path(info_folder, "direct_url.json")).value_or(""), nullptr, false);
  if (!record.contains("url") || !record["url"].is_string()) return std::nullopt;
  return DirectSource{record["url"], record.contains("archive_info")};
}

std::vector<RecordedFile> Distribution::libraries() const {
  std::vector<RecordedFile> files;
  const std::string record = read_text(join_path(info_folder, "RECORD")).value_or("");
  // Most of a large RECORD is Python files and headers, which are not worth parsing.
  for_each_line(record, [&](std::string_view line) {
    if (!has(line, ".so") && !has(line, ".a")) return;
    read_record(line, [&](RecordedFile file) {
      if (is_shared_object_name(name_of(file.path)) || file.path.ends_with(".a")) files.push_back(std::move(file));
    });
  });
  return files;
}

std::vector<Requirement> Distribution::requirements() const {
  constexpr std::string_view key = "Requires-Dist:";
  std::vector<Requirement> found;
  const std::string metadata = read_text(join_path(info_folder, "METADATA")).value_or("");
  // The description follows the first empty line.
  const size_t end = std::min(metadata.find("\n\n"), metadata.find("\n\r\n"));
  for_each_line(std::string_view(metadata).substr(0, end), [&](std::string_view line) {
    if (line.starts_with(key)) found.push_back(parse_requirement(line.substr(key.size())));
  });
  return found;
}

Strings Distribution::top_level() const {
  std::set<std::string> names;
  read_record(read_text(join_path(info_folder, "RECORD")).value_or(""),
              [&](const RecordedFile& file) { names.insert(file.path.substr(0, file.path.find('/'))); });
  for_each_line(read_text(join_path(info_folder, "top_level.txt")).value_or(""),
                [&](std::string_view line) { names.emplace(trim(line)); });
  std::erase_if(names, [](const std::string& entry) {
    return entry.empty() || entry == ".." || entry == "__pycache__" || entry.ends_with("-info");
  });
  return {names.begin(), names.end()};
}

std::string normalise_distribution_name(std::string_view name) { return join(words(lower(name), "-_."), "-"); }

std::vector<Distribution> distributions_in(const Strings& folders) {
  constexpr std::string_view extension = ".dist-info";
  std::vector<Distribution> found;
  for (const std::string& folder : folders) {
    for (const std::string& entry : names_in(folder)) {
      const std::string stem = entry.substr(0, entry.rfind('.'));
      const size_t dash = stem.rfind('-');
      // pip renames what it is removing to ~name, and an interrupted run leaves that behind.
      if (!entry.ends_with(extension) || dash == std::string::npos || entry.starts_with('~')) continue;
      found.push_back(
          {normalise_distribution_name(stem.substr(0, dash)), stem.substr(dash + 1), join_path(folder, entry)});
    }
  }
  return found;
}

}  // namespace gpudeps
