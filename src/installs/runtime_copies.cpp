#include "installs/runtime_copies.h"

#include "installs/listing.h"
#include "installs/sources.h"
#include "loader/process.h"

namespace gpudeps {
namespace {

Strings environment_folders(const PythonEnvironment& environment) {
  Strings folders;
  for (const std::string& site : environment.import_path) {
    for (const Library& library : std::span(libraries).subspan(libraries_with_module.size())) {
      for (const std::string& prefix : below(library, site, library.wheel_dirs))
        add_once(folders, join_path(prefix, "lib"));
    }
  }
  if (environment.is_conda) folders.push_back(join_path(environment.prefix, "lib"));
  return folders;
}

}  // namespace

std::vector<Install> runtime_copies_in(Host& host, const std::string& folder) {
  std::vector<Install> copies;
  for (const std::string& name : names_in(folder, "lib")) {
    const auto parsed = parse_library_name(name);
    if (!parsed || parsed->library->has_module || !parsed->part.empty() || !parsed->suffix) continue;
    // Before CUDA 12 a SONAME may have two numbers. A file that is too damaged to have one goes by its name.
    const std::string path = join_path(folder, name);
    const Binary* file = host.files.at(path);
    const std::string soname = file != nullptr ? file->dynamic().soname : "";
    if (soname != name && (!soname.empty() || parsed->suffix->size() != 1)) continue;
    copies.push_back(install_at(*parsed->library, folder, (*parsed->suffix)[0]));
    copies.back().file = path;
  }
  return copies;
}

std::vector<Install> runtime_copies_that_load(Host& host) {
  std::vector<Install> copies;
  if (const auto environment = active_environment(host.machine)) {
    for (const std::string& folder : environment_folders(*environment)) append(copies, runtime_copies_in(host, folder));
  }
  if (is_file(usual_loader(system_cpu()))) {
    const Process plain(host, system_cpu());
    for (const std::string& folder : loader_folders(host)) {
      std::ranges::copy_if(runtime_copies_in(host, folder), std::back_inserter(copies), [&](const Install& copy) {
        return same_file(copy.file, plain.locate(name_of(copy.file), 0).value_or(""));
      });
    }
  }
  copies = without_repeats(copies);
  std::ranges::stable_sort(copies, {}, &Install::library);
  return copies;
}

}  // namespace gpudeps
