#include "installs/build_record.h"

#include "fs/json_file.h"

namespace gpudeps {
namespace {

std::string record_path(const std::string& build_tree, const Library& library) {
  return join_path(build_tree, "gpudeps/" + std::string(library.name) + ".json");
}

std::vector<Version> other_versions(const nlohmann::json& record) {
  std::vector<Version> versions;
  for (const nlohmann::json& text : record.value("other_versions", nlohmann::json::array())) {
    if (const auto version = Version::parse(json_string(text, ""))) versions.push_back(*version);
  }
  return versions;
}

}  // namespace

bool is_build_tree(const std::string& folder) {
  return is_file(join_path(folder, "CMakeCache.txt")) ||
         std::ranges::any_of(libraries_with_module,
                             [&](const Library& library) { return is_file(record_path(folder, library)); });
}

std::vector<BuildRecord> read_build_records(const std::string& build_tree) {
  std::vector<BuildRecord> records;
  for (const Library& library : libraries_with_module) {
    const std::string path = record_path(build_tree, library);
    if (!is_present(path)) continue;
    const auto record = read_json(path);
    if (!record.is_object() || !record.contains("schema")) {
      throw InputError(path + ": it is cut off, or no build record; configure the build again to rewrite it");
    }
    if (record["schema"] != 1) throw InputError(path + ": its schema is not 1; use a later release of gpudeps");
    if (const auto version = Version::parse(json_string(record, "/version"))) {
      records.push_back(
          {{&library, *version, path, json_string(record, "/library_file"), false}, other_versions(record)});
    }
  }
  return records;
}

}  // namespace gpudeps
