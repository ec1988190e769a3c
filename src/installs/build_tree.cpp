#include "installs/build_tree.h"

#include "catalog/headers.h"
#include "installs/dependency_records.h"

namespace gpudeps {
namespace {

Strings version_header_names(const Library& library) {
  Strings names;
  for (const std::string_view header : library.version_headers) names.push_back(name_of(header));
  return names;
}

/// An object gets the first header that it reads, since the include guard keeps any other out. One without a version,
/// such as the modules' own in the build tree, only includes the real one.
std::vector<HeaderUse> header_uses(const Library& library, const FilesRead& files_read) {
  const Strings names = version_header_names(library);
  std::map<std::string, std::optional<Version>> versions;
  const auto has_a_version = [&](const std::string& path) {
    const auto [slot, is_new] = versions.try_emplace(path);
    if (is_new && contains(names, name_of(path))) slot->second = version_of_header(library, path);
    return slot->second.has_value();
  };
  std::map<std::string, Strings> objects_by_header;
  for (const auto& [object, inputs] : files_read) {
    const auto header = std::ranges::find_if(inputs, has_a_version);
    if (header != inputs.end()) objects_by_header[*header].push_back(object);
  }
  std::vector<HeaderUse> uses;
  for (auto& [header, objects] : objects_by_header) {
    if (const auto& version = versions.at(header)) uses.push_back({tidy_path(header), *version, std::move(objects)});
  }
  return uses;
}

}  // namespace

BuildTree read_build_tree(const std::string& folder) {
  const std::vector<BuildRecord> records = read_build_records(folder);
  if (records.empty()) return {};
  Strings names;
  for (const BuildRecord& record : records) append(names, version_header_names(*record.chosen.library));
  const FilesRead files_read = read_dependency_records(folder, names);

  BuildTree tree{{}, !files_read.empty()};
  for (const BuildRecord& record : records) {
    tree.choices.push_back({folder, record, header_uses(*record.chosen.library, files_read)});
  }
  return tree;
}

}  // namespace gpudeps
