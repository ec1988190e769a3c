#include "installs/platform.h"

#include "fs/paths.h"
#include "installs/sources.h"

namespace gpudeps {

namespace {

Strings platform_prefixes(const Machine& machine, const Library& library, const Headers& headers,
                          const std::string& cuda) {
  Strings own;
  for (const std::string_view pattern : platform_table(library, "own_prefixes")) {
    const std::string relative = replace_all(std::string(pattern), "{cuda}", cuda);
    // In the HPC SDK the prefix is a link into the folder of one CUDA release. Build tools take `..` off by its
    // spelling, and would come out elsewhere.
    for (const std::string& path : glob_below(prefix_of(library, headers.folder), relative)) {
      own.push_back(has(tidy_path(path), "/../") ? real_path(path) : path);
    }
  }
  const std::map<std::string_view, Strings> by_kind{{"named", named_toolkits(machine, library)},
                                                    {"usual", usual_toolkits(machine, library)},
                                                    {"own", own},
                                                    {"paths", environment_paths(machine, "CMAKE_PREFIX_PATH")}};
  Strings prefixes;
  for (const std::string_view kind : platform_table(library, "header_order")) append(prefixes, by_kind.at(kind));
  append(prefixes, system_prefixes(machine));
  return prefixes;
}

}  // namespace

PlatformHeaders find_platform(const Machine& machine, const Library& library, const Headers& headers,
                              const std::optional<Version>& built_with, std::optional<unsigned> cuda_major) {
  const Strings prefixes = platform_prefixes(machine, library, headers, built_with ? built_with->first(1).text() : "*");
  std::optional<PlatformHeaders> first;
  for (const std::string& prefix : prefixes) {
    for (const std::string& folder : below(library, prefix, places("toolkit_dirs"))) {
      const auto text = read_text(join_path(folder, platform_table(library, "header")[0]));
      if (!text) continue;
      PlatformHeaders platform{{folder}, std::nullopt};
      append(platform.include_folders, below(library, folder, platform_table(library, "more_include_dirs")));
      const auto code = macro_value(text->substr(0, 1 << 14), "CUDART_VERSION");
      if (code) platform.cuda_major = *code / 1000;
      if (!cuda_major || platform.cuda_major == cuda_major) return platform;
      if (!first) first = std::move(platform);
    }
  }
  return first.value_or(PlatformHeaders{});
}

}  // namespace gpudeps
