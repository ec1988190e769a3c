#include "fixes/project_files.h"

#include "fs/paths.h"
#include "util/toml.h"

namespace gpudeps {
namespace {

using TomlView = toml::node_view<const toml::node>;

/// Empty if it cannot be read, and then `problem` says why.
toml::table read_toml(const std::string& path, std::string* problem = nullptr) {
  const auto text = read_text(path);
  try {
    if (!text && problem != nullptr) *problem = denied_at(path) ? "permission denied" : "it is too large";
    return toml::parse(text.value_or(""));
  } catch (const toml::parse_error& error) {
    if (problem != nullptr) *problem = "line " + std::to_string(error.source().begin.line) + " is not TOML";
    return {};
  }
}

/// A string, or the strings in an array or a table.
Strings strings_in(TomlView view) {
  if (view.is_string()) return {view.value_or(std::string())};
  Strings texts;
  if (const toml::array* items = view.as_array()) {
    for (const toml::node& item : *items) append(texts, strings_in(TomlView(item)));
  } else if (const toml::table* table = view.as_table()) {
    for (const auto& [key, item] : *table) append(texts, strings_in(TomlView(item)));
  }
  return texts;
}

bool is_for_platform(TomlView entry, const PythonPlatform& platform) {
  Strings markers;
  for (const char* key : {"resolution-markers", "markers", "marker"}) append(markers, strings_in(entry[key]));
  return markers.empty() || std::ranges::any_of(markers, [&](const std::string& marker) {
           return marker_holds(marker, platform, std::nullopt) != Truth::no;
         });
}

/// uv names the kind of source by its key, Poetry by a type, and PDM by a key of the entry itself.
WheelSource source_of_entry(TomlView entry, const std::string& project) {
  using enum WheelSource::Kind;
  const TomlView source = entry["source"] ? entry["source"] : entry;
  const std::string type = source["type"].value_or(std::string());
  for (const std::string key : {"registry", "git", "directory", "editable", "virtual", "url", "path"}) {
    const std::string named = source[key].value_or(std::string());
    if (named.empty()) continue;
    const std::string place = has(named, "://") ? named : tidy_path(join_path(project, named));
    if (key == "registry" || type == "legacy") {
      const bool is_a_list =
          place.ends_with(".html") || (place.starts_with('/') && !glob_below(place, "*.whl").empty());
      // An index on disk has a folder for each name.
      const bool is_an_index = !place.starts_with('/') || !glob_below(place, "*/index.html").empty();
      return {is_an_index && !is_a_list ? index : links, place};
    }
    const bool is_a_file = (key == "url" || key == "path") && type != "git" && type != "directory";
    return {is_a_file && (!place.starts_with('/') || is_file(place)) ? file : other, place};
  }
  return {};
}

}  // namespace

LockFile read_lock_file(const std::string& path, const PythonPlatform& platform) {
  LockFile lock;
  const toml::table file = read_toml(path, &lock.problem);
  const toml::array* entries = file["package"].as_array();
  if (entries == nullptr) return lock;
  for (const toml::node& node : *entries) {
    const TomlView entry(node);
    if (!is_for_platform(entry, platform)) continue;
    lock.wheels.push_back({normalise_distribution_name(entry["name"].value_or(std::string())),
                           entry["version"].value_or(std::string()), source_of_entry(entry, parent_of(path))});
  }
  return lock;
}

std::string project_name(const std::string& folder) {
  const toml::table file = read_toml(join_path(folder, "pyproject.toml"));
  const std::string for_poetry = file["tool"]["poetry"]["name"].value_or(std::string());
  return normalise_distribution_name(file["project"]["name"].value_or(for_poetry));
}

Strings wheels_in_pixi_manifest(const std::string& folder) {
  const bool has_own = is_file(join_path(folder, "pixi.toml"));
  const toml::table file = read_toml(join_path(folder, has_own ? "pixi.toml" : "pyproject.toml"));
  Strings names;
  if (const toml::table* table =
          file.at_path(has_own ? "pypi-dependencies" : "tool.pixi.pypi-dependencies").as_table()) {
    for (const auto& [name, version] : *table) names.push_back(normalise_distribution_name(name.str()));
  }
  for (const std::string& line : strings_in(file["project"]["dependencies"])) {
    if (const auto requirement = Requirement::parse(line)) names.push_back(requirement->name);
  }
  return names;
}

}  // namespace gpudeps
