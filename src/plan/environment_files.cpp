#include "plan/environment_files.h"

#include "catalog/catalog.h"
#include "fs/paths.h"

namespace gpudeps {

const std::vector<PackageFile>& EnvironmentFiles::all() {
  if (all_) return *all_;
  const auto& files = all_.emplace(shared_objects_in(environment_, &unreadable_));
  for (size_t index = 0; index < files.size(); ++index) by_name_.emplace(name_of(files[index].path), index);
  return files;
}

const PackageFile* EnvironmentFiles::holder_of(const std::string& name) {
  const auto& files = all();
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : &files[found->second];
}

Strings EnvironmentFiles::starting_with(const std::string& start) {
  const auto& files = all();
  Strings paths;
  for (auto entry = by_name_.lower_bound(start); entry != by_name_.end() && entry->first.starts_with(start); ++entry) {
    paths.push_back(files[entry->second].path);
  }
  const std::string folder = join_path(environment_.prefix, "lib");
  if (!in_library_folder_) in_library_folder_ = names_in(folder);
  for (const std::string& name : *in_library_folder_) {
    if (name.starts_with(start)) paths.push_back(join_path(folder, name));
  }
  return paths;
}

std::optional<std::string> EnvironmentFiles::named(const std::string& name) {
  if (const PackageFile* file = holder_of(name)) return file->path;
  const std::string in_prefix = join_path(environment_.prefix, "lib/" + name);
  return is_file(in_prefix) ? std::optional(in_prefix) : std::nullopt;
}

bool only_holds_files(const std::string& package) {
  return std::ranges::any_of(libraries, [&](const Library& library) {
    return std::ranges::any_of(library.wheel_dirs,
                               [&](std::string_view dir) { return dir.starts_with(package + "/"); });
  });
}

}  // namespace gpudeps
