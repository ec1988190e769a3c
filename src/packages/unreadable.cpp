#include "packages/unreadable.h"

#include "fs/paths.h"

namespace gpudeps {

std::vector<Unreadable> unreadable_parts(const PythonEnvironment& environment) {
  Strings paths = environment.import_path;
  for (const char* name : {"pyvenv.cfg", "bin", "bin/python3", "lib", "conda-meta"})
    paths.push_back(join_path(environment.prefix, name));
  paths.push_back(environment.interpreter);
  for (const std::string& folder : glob_below(environment.prefix, "lib*/python3*"))
    paths.push_back(folder + "/site-packages");
  for (const std::string& folder : environment.import_path) {
    for (const std::string& name : names_in(folder)) {
      const std::string path = join_path(folder, name);
      if (name.ends_with(".pth")) paths.push_back(path);
      if (name.ends_with(".dist-info")) append(paths, {path + "/METADATA", path + "/RECORD"});
    }
  }
  std::vector<Unreadable> parts;
  for (const std::string& path : paths) {
    if (const auto denied = denied_at(path)) parts.push_back({*denied, "Permission denied"});
  }
  return parts;
}

}  // namespace gpudeps
