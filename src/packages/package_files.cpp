#include "packages/package_files.h"

#include "fs/paths.h"
#include "packages/packages.h"

namespace gpudeps {
namespace {

std::string import_name_of(const std::string& entry) {
  return is_shared_object_name(entry) ? entry.substr(0, entry.find('.')) : entry;
}

}  // namespace

std::vector<PackageFile> shared_objects_at(const PythonEnvironment& environment, const std::string& package,
                                           const std::string& path, std::vector<Unreadable>* left_out) {
  std::vector<PackageFile> files;
  if (!is_folder(path)) {
    if (is_shared_object_name(name_of(path))) files.push_back({package, path});
    return files;
  }
  const auto collect = [&](const std::string& folder, const Strings& names) {
    for (const std::string& name : names) {
      if (is_shared_object_name(name)) files.push_back({package, join_path(folder, name)});
    }
  };
  // A wheel's folder may have been moved to another disk. Other links may lead to all of a system's libraries.
  const auto is_a_wheels = [&](const std::string& link) { return environment.wheels().records_a_library_in(link); };
  const auto unread = Walk{collect, {"__pycache__", "include", "stubs", ".git", "CMakeFiles"}, is_a_wheels}.run({path});
  if (left_out != nullptr) append(*left_out, unread);
  return files;
}

std::vector<PackageFile> shared_objects_of(const Distribution& distribution, const PythonEnvironment& environment) {
  std::vector<PackageFile> files;
  for (const RecordedFile& file : distribution.libraries()) {
    if (!is_shared_object_name(name_of(file.path))) continue;
    files.push_back({import_name_of(split(file.path, "/")[0]), tidy_path(join_path(distribution.site(), file.path))});
  }
  if (!files.empty()) return files;
  // An editable install lists only the hook that leads to its source tree.
  Strings names = distribution.top_level();
  add_once(names, replace_all(distribution.name, "-", "_"));
  for (const std::string& name : names) {
    for (const std::string& path : environment.locate(name)) append(files, shared_objects_at(environment, name, path));
  }
  return files;
}

std::vector<PackageFile> shared_objects_in(const PythonEnvironment& environment, std::vector<Unreadable>* left_out) {
  std::vector<PackageFile> files;
  std::map<std::string, bool> is_regular_package;
  for (const std::string& folder : environment.import_path) {
    const bool is_site = contains(environment.site_folders, folder);
    for (const std::string& entry : names_in(folder)) {
      const std::string path = join_path(folder, entry);
      const bool has_init = is_file(path + "/__init__.py");
      // PYTHONPATH may name a home folder or a source tree, most of which cannot be imported.
      const bool is_importable = is_site || has_init || is_shared_object_name(entry) || entry.ends_with(".libs");
      if (!is_importable || entry.ends_with("-info") || is_regular_package[entry]) continue;
      is_regular_package[entry] = has_init;
      append(files, shared_objects_at(environment, import_name_of(entry), path, left_out));
    }
  }
  for (const auto& [name, folder] : environment.editable_folders())
    append(files, shared_objects_at(environment, name, folder, left_out));
  return files;
}

std::string without_extensions(const std::string& path) {
  const std::string name = name_of(path);
  const size_t tag = std::min(name.find(".cpython-"), name.find(".abi3."));
  return join_path(parent_of(path), name.substr(0, tag != std::string::npos ? tag : name.find('.')));
}

bool is_for_another_python(const PythonEnvironment& environment, const std::string& path) {
  const std::string name = name_of(path);
  if (!has(name, ".cpython-")) return false;
  const bool is_for_another_system = matches_any({"*.cpython-*-*"}, name) && !has(name, "-linux");
  return is_for_another_system ||
         (!has(environment.python, "*") && !has(name, ".cpython-" + replace_all(environment.python, ".", "")));
}

bool is_extension_module(const std::string& path) {
  return has(name_of(path), ".cpython-") || has(name_of(path), ".abi3.");
}

bool is_never_imported(const PythonEnvironment& environment, const std::string& path) {
  const std::string inside = path.substr(site_folder_holding(path).value_or(path).size());
  return is_for_another_python(environment, path) || has(inside, ".libs/") || has(inside, "/tests/") ||
         has(inside, "/test/");
}

bool has_module_for(const PythonEnvironment& environment, const std::string& path) {
  const std::string module = without_extensions(path);
  const auto will_do = [&](const std::string& name) {
    return name.ends_with(".py") || name.ends_with(".pyc") ||
           (name.ends_with(".so") && !is_for_another_python(environment, name));
  };
  return is_folder(module) || std::ranges::any_of(names_in(parent_of(path), name_of(module) + "."), will_do);
}

std::string package_holding(const PythonEnvironment& environment, const std::string& path) {
  for (std::string entry = path; entry != parent_of(entry); entry = parent_of(entry)) {
    if (!name_of(entry).empty() && environment.is_on_import_path(parent_of(entry)))
      return import_name_of(name_of(entry));
  }
  return {};
}

}  // namespace gpudeps
