#include "packages/distribution.h"

#include <set>

#include "fs/json_file.h"
#include "fs/paths.h"

namespace gpudeps {
namespace {

/// METADATA is a mail header: names are in any case, and an indented line goes on from the one before.
Strings header_values(std::string_view text, std::string_view name) {
  Strings values;
  for (bool is_wanted = false; !text.empty() && !text.starts_with('\n') && !text.starts_with("\r\n");) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.starts_with(' ') || line.starts_with('\t')) {
      if (is_wanted) values.back().append(" ").append(trim(line));
      continue;
    }
    is_wanted = lower(line.substr(0, name.size())) == name;
    if (is_wanted) values.emplace_back(trim(line.substr(name.size())));
  }
  return values;
}

std::string path_of_file_url(std::string_view url) {
  if (lower(url.substr(0, 5)) != "file:") return {};
  url.remove_prefix(5);
  if (url.starts_with("//")) url.remove_prefix(std::min(url.find('/', 2), url.size()));
  std::string path;
  for (size_t at = 0; at < url.size() && url[at] != '#' && url[at] != '?'; ++at) {
    const auto byte = url[at] == '%' && at + 2 < url.size() ? to_number(url.substr(at + 1, 2), 16) : std::nullopt;
    path += byte ? static_cast<char>(*byte) : url[at];
    if (byte) at += 2;
  }
  return path;
}

}  // namespace

bool is_shared_object_name(std::string_view name) {
  return name.ends_with(".so") || (has(name, ".so.") && is_digit(name.back()));
}

std::optional<unsigned> cuda_major_in_name(std::string_view name) { return major_of(Version::after(name, "-cu", 1)); }

std::string Distribution::site() const { return parent_of(info_folder); }

std::string Distribution::installer() const {
  return lower(trim(read_text(join_path(info_folder, "INSTALLER")).value_or("")));
}

std::optional<DirectSource> Distribution::direct_source() const {
  const auto record = read_json(join_path(info_folder, "direct_url.json"));
  const std::string url = json_string(record, "/url");
  if (url.empty()) return std::nullopt;
  return DirectSource{url, record.contains("archive_info"), path_of_file_url(url)};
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
  std::vector<Requirement> found;
  const std::string metadata = read_text(join_path(info_folder, "METADATA")).value_or("");
  for (const std::string& line : header_values(metadata, "requires-dist:")) {
    auto requirement = Requirement::parse(line);
    if (!requirement || marker_holds(requirement->marker, platform, std::nullopt) == Truth::no) continue;
    requirement->only_with_extra = marker_holds(requirement->marker, platform, "") != Truth::yes;
    found.push_back(std::move(*requirement));
  }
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

std::vector<Distribution> distributions_in(const Strings& folders, const PythonPlatform& platform) {
  constexpr std::string_view extension = ".dist-info";
  std::vector<Distribution> found;
  for (const std::string& folder : folders) {
    for (const std::string& entry : names_in(folder)) {
      const std::string stem = entry.substr(0, entry.rfind('.'));
      const size_t dash = stem.rfind('-');
      // pip renames what it is removing to ~name, and an interrupted run leaves that behind.
      if (!entry.ends_with(extension) || dash == std::string::npos || entry.starts_with('~')) continue;
      found.push_back({normalise_distribution_name(stem.substr(0, dash)), stem.substr(dash + 1),
                       join_path(folder, entry), platform});
    }
  }
  return found;
}

}  // namespace gpudeps
