#include "installs/platform.h"

#include "disk/paths.h"
#include "installs/sources.h"

namespace gpudeps {

Platform find_platform(const Machine& machine, const Library& library, const Headers& headers,
                       const std::optional<Version>& built_with, std::optional<unsigned> cuda_major) {
  const auto table = [&](std::string_view name) {
    return places(std::string(library.platform).append("_").append(name));
  };
  Strings prefixes;
  for (const std::string_view kind : table("header_order")) {
    if (kind == "named") append(prefixes, named_toolkits(machine, library));
    if (kind == "usual") append(prefixes, usual_toolkits(machine, library));
    if (kind == "paths") append(prefixes, environment_paths(machine, "CMAKE_PREFIX_PATH"));
    if (kind == "system") append(prefixes, system_prefixes(machine));
    for (const std::string_view own : kind == "own" ? table("own_prefixes") : TextList()) {
      const std::string pattern =
          replace_all(std::string(own), "{cuda}", built_with ? built_with->first(1).text() : "*");
      append(prefixes, glob_below(prefix_of(library, headers.folder), pattern));
    }
  }

  std::optional<Platform> first;
  for (const std::string& prefix : prefixes) {
    for (const std::string& folder : below(library, prefix, places("platform_include_dirs"))) {
      const auto text = read_text(join_path(folder, table("header")[0]));
      if (!text) continue;
      Platform platform{{folder}, std::nullopt};
      append(platform.include_folders, below(library, folder, table("more_include_dirs")));
      for (const std::string_view macro : table("version_macro")) {
        if (const auto code = macro_value(text->substr(0, 1 << 14), macro)) platform.cuda_major = *code / 1000;
      }
      if (!cuda_major || platform.cuda_major == cuda_major) return platform;
      if (!first) first = std::move(platform);
    }
  }
  return first.value_or(Platform{});
}

}  // namespace gpudeps
