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

Strings texts_at(const nlohmann::json& record, const char* key) {
  Strings texts;
  if (!record.contains(key)) return texts;
  // A lone value iterates as a list of one.
  for (const nlohmann::json& item : record[key]) {
    if (item.is_string()) texts.push_back(item);
  }
  return texts;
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

CondaRecord CondaPackage::record(std::string_view sought) const {
  const std::string text = read_text(record_file).value_or("");
  if (!has(text, sought) && !has(text, "\\")) return {};
  const auto json = nlohmann::json::parse(text, nullptr, false);
  return {join(texts_at(json, "url"), ""), join(texts_at(json, "extracted_package_dir"), ""), texts_at(json, "files"),
          texts_at(json, "depends")};
}

CondaRecord CondaPackage::record_with_dependency(const std::function<bool(const std::string&)>& test) const {
  // The list is short, and comes before the megabytes that name the files.
  const std::string start = file_system().read(record_file, 1 << 14).value_or("");
  const size_t key = start.find("\"depends\"");
  const size_t end = start.find(']', key);
  if (end != std::string::npos && std::ranges::none_of(words(start.substr(key, end - key), "\""), test)) return {};
  CondaRecord whole = record();
  return std::ranges::any_of(whole.depends, test) ? whole : CondaRecord{};
}

bool CondaPackage::lists(const std::string& file) const { return contains(record(file).files, file); }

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
