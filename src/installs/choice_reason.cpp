#include "installs/choice_reason.h"

#include <fmt/format.h>

#include "installs/listing.h"
#include "util/quoting.h"

namespace gpudeps {

std::string reason_for_another_cuda(Host& host, const Choice& choice) {
  const auto cuda_of = [&](const Install& install) {
    return is_for_cuda(*install.library) ? major_of(host.files.release_of(install.file).platform_version)
                                         : std::nullopt;
  };
  const auto chosen = choice.install ? cuda_of(*choice.install) : std::nullopt;
  const auto environment = chosen ? active_environment(host.machine) : std::nullopt;
  if (!environment) return {};
  const Library& library = *choice.install->library;
  std::vector<Install> own = installs_of(host, *environment);
  std::erase_if(own, [&](const Install& install) { return install.library != &library || !cuda_of(install); });
  if (own.empty() || std::ranges::count(own, chosen, cuda_of) != 0) return {};

  std::string reason = "it comes first in the order of search";
  if (choice.platform.cuda_major == chosen) {
    reason = fmt::format("a build would use the CUDA {} headers in {}", *chosen, choice.platform.include_folders.at(0));
  }
  for (const std::string_view variable : library.root_variables) {
    if (!host.machine.get(variable).empty()) reason = std::string(variable) + " leads to it";
  }
  return fmt::format(
      "The marked {} is for CUDA {}, because {}. This environment's own is for CUDA {}; to build with "
      "that, set {}={}",
      library.title, *chosen, reason, *cuda_of(own.front()), library.root_variables[0],
      shell_word(parent_of(own.front().folder)));
}

}  // namespace gpudeps
