#include "rules/plugins.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "fs/paths.h"

namespace gpudeps {
namespace {

std::string versions(const std::set<unsigned>& apis) {
  if (apis.size() > 2 && *apis.rbegin() - *apis.begin() + 1 == apis.size())
    return fmt::format("versions {} to {}", *apis.begin(), *apis.rbegin());
  return fmt::format("{} {}", apis.size() == 1 ? "version" : "versions", fmt::join(apis, " and "));
}

std::string describe(const Fault& fault, const Plugin& plugin) {
  const auto subject = [&](const std::string& path) { return path == plugin.path ? "it" : name_of(path); };
  switch (fault.kind) {
    case FaultKind::not_found:
      return fmt::format("{} needs {}, which the loader will not find", subject(fault.needer), fault.load.name);
    case FaultKind::missing_versions:
    case FaultKind::missing_symbols:
      return subject(fault.needer) + " " + in_a_few_words(fault);
    default:
      return fmt::format("{} cannot be loaded ({})", subject(fault.file), in_a_few_words(fault));
  }
}

std::string cause_of(const Plugin& plugin) {
  switch (plugin.state) {
    case Plugin::State::will_not_load:
      return describe(plugin.faults.front(), plugin);
    case Plugin::State::no_shared_api:
      if (plugin.offered.empty()) return fmt::format("it exports no {}* symbol", plugin.kind->symbol);
      return fmt::format("it has {} of the plugin API, and this release takes {}", versions(plugin.offered),
                         versions(plugin.accepted));
    case Plugin::State::unsupported:
      return fmt::format("this release has no {} plugins", plugin.kind->name);
    case Plugin::State::turned_off:
      return fmt::format("{} turns plugins off", plugin.kind->variable);
    default:
      return plugin.replacement ? "it is installed, but off the path or under a name that is not tried"
                                : "the loader will not find it";
  }
}

}  // namespace

std::string problem_of(const Plugin& plugin) {
  if (plugin.state == Plugin::State::usable) return {};
  // Where nothing asks for a plugin, the one to speak of is the one that is installed.
  const std::string name =
      plugin.replacement && plugin.path.empty() && !plugin.asked_by ? name_of(plugin.replacement->path) : plugin.name;
  return fmt::format("{} will {} {} plugin{}: {}", title_of(*plugin.library, plugin.release),
                     plugin.demanded_by ? "fail, since NCCL_NET demands its" : "go without its", plugin.kind->name,
                     name.empty() ? "" : " " + name, cause_of(plugin));
}

}  // namespace gpudeps
