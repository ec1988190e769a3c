#include "installs/flags.h"

#include "installs/sources.h"

namespace gpudeps {
namespace {

/// The compiler ignores -I for these, and searches them last.
Strings system_include_folders(const Machine& machine) {
  const std::string main = machine.system_path("/usr/include");
  return {machine.system_path("/usr/local/include"), join_path(main, multiarch_triplet(host_cpu())), main};
}

}  // namespace

Strings compile_flags(const Machine& machine, const Library& library, const Headers& headers,
                      const Platform& platform) {
  const Strings system = system_include_folders(machine);
  const std::string own = include_folder(library, headers);
  const std::string header = join_path(headers.folder, library.header);
  Strings flags;
  if (!contains(system, own)) flags.push_back("-I" + own);
  // Older programs include <rccl.h>.
  if (own != headers.folder) flags.push_back("-I" + headers.folder);

  bool is_shadowed = false;
  Strings rivals = platform.include_folders;
  append(rivals, system);
  for (const std::string& folder : rivals) {
    if (folder == own) break;
    const std::string rival = folder + header.substr(own.size());
    is_shadowed = is_shadowed || (is_file(rival) && !same_file(rival, header));
  }
  // Read first, its include guard keeps the other copy out.
  if (is_shadowed && contains(system, own)) append(flags, {"-include", header});

  for (const std::string& folder : platform.include_folders) {
    if (folder != own && !contains(system, folder)) append(flags, {"-isystem", folder});
  }
  for (const std::string_view definition : platform_table(library, "definitions")) {
    flags.push_back("-D" + std::string(definition));
  }
  return flags;
}

Strings link_flags(const Install& install) {
  Strings flags{install.file};
  const auto name = parse_library_name(install.file);
  if (name && !install.parts.empty() && name->suffix < Version::parse(install.library->link_parts_before)) {
    flags.emplace_back("-Wl,--push-state,--no-as-needed");
    append(flags, install.parts);
    flags.emplace_back("-Wl,--pop-state");
  }
  // -Wl splits at commas.
  if (has(install.folder, ",")) {
    append(flags, {"-Xlinker", "-rpath", "-Xlinker", install.folder});
  } else {
    flags.push_back("-Wl,-rpath," + install.folder);
  }
  return flags;
}

}  // namespace gpudeps
