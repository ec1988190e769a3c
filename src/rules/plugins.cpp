#include "rules/plugins.h"

#include <fmt/format.h>

#include "rules/checks.h"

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
    case Fault::Kind::not_found:
      return fmt::format("{} needs {}, which the loader will not find", subject(fault.needer), fault.load.name);
    case Fault::Kind::missing_versions:
    case Fault::Kind::missing_symbols:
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

Detail setting_detail(const std::string& label, const Setting& setting) {
  std::string remark = setting.name + "=" + setting.value;
  if (setting.file.empty()) remark += " in the environment";
  if (setting.value.find_first_of("\"'\r") != std::string::npos || trim(setting.value) != setting.value)
    remark += "; quotes, spaces and a carriage return count as part of the value";
  return {label, setting.file, "", remark};
}

std::vector<Detail> evidence_for(const Plugin& plugin) {
  std::vector<Detail> details;
  if (!plugin.path.empty())
    details.push_back({"plugin", plugin.path, "", plugin.via ? "via " + std::string(to_string(*plugin.via)) : ""});
  for (const Fault& fault : plugin.faults) {
    if (fault.kind == Fault::Kind::not_found && !plugin.path.empty())
      details.push_back({"not found", "", "", fault.load.name});
    if (!fault.file.empty() && fault.file != plugin.path) details.push_back({"loads", fault.file, "", ""});
  }
  if (plugin.asked_by) details.push_back(setting_detail("asked by", *plugin.asked_by));
  if (plugin.demanded_by) details.push_back(setting_detail("demanded by", *plugin.demanded_by));
  details.push_back({"opened by", plugin.library_file, text_or(plugin.release, ""), ""});
  if (plugin.replacement) details.push_back({"would work", plugin.replacement->path, "", ""});
  return details;
}

Remedies remedies_for_fault(const Fault& fault, const Plugin& plugin, const Launch* launch) {
  if (!plugin.folders_of_dependencies.empty()) return {PutOnLibraryPath{plugin.folders_of_dependencies}};
  if (fault.kind == Fault::Kind::damaged) return {Repair{fault.file}};
  Remedies remedies;
  if (launch != nullptr && !fault.better_copy.empty())
    remedies.emplace_back(UseCopy{fault.better_copy, fault.load, launch});
  remedies.emplace_back(
      Advice{fault.kind == Fault::Kind::not_found
                 ? "install the package that has " + fault.load.name + ", or add its folder to LD_LIBRARY_PATH"
                 : "install a build of the plugin that was made for this system and its libraries"});
  return remedies;
}

Remedies remedies_for(const Plugin& plugin, const Launch* launch) {
  const std::string variable(plugin.kind->variable);
  const std::string title(plugin.library->title);
  if (const auto& other = plugin.replacement) {
    return {other->value ? Remedy(SetVariable{variable, *other->value, other->folders})
                         : PutOnLibraryPath{other->folders}};
  }
  switch (plugin.state) {
    case Plugin::State::will_not_load:
      return remedies_for_fault(plugin.faults.front(), plugin, launch);
    case Plugin::State::no_shared_api:
      return {Advice{"install a release of the plugin that is made for " + title_of(*plugin.library, plugin.release) +
                     ", or the " + title + " that this plugin was made for"}};
    case Plugin::State::unsupported:
      return {Advice{"use a later " + title + ", or stop setting " + variable}};
    case Plugin::State::turned_off:
      return {Advice{"stop setting either NCCL_NET or " + variable}};
    default:
      return {Advice{"install the plugin and add its folder to LD_LIBRARY_PATH, or stop setting " +
                     (plugin.demanded_by ? plugin.demanded_by->name : variable)}};
  }
}

std::optional<Finding> finding_for(const Plugin& plugin, const Launch* launch) {
  if (plugin.state == Plugin::State::usable) return std::nullopt;
  // Where nothing asks for a plugin, the one to speak of is the one that is installed.
  const std::string name =
      plugin.replacement && plugin.path.empty() && !plugin.asked_by ? name_of(plugin.replacement->path) : plugin.name;
  const std::string message =
      fmt::format("{} will {} {} plugin{}: {}", title_of(*plugin.library, plugin.release),
                  plugin.need == Need::required ? "fail, since NCCL_NET demands its" : "go without its",
                  plugin.kind->name, name.empty() ? "" : " " + name, cause_of(plugin));
  const Severity severity =
      severity_for(plugin.need, plugin.need == Need::required ? Severity::error : Severity::warning);
  return Finding{"plugin-unusable", severity, message, message, evidence_for(plugin), remedies_for(plugin, launch)};
}

}  // namespace

std::optional<Finding> check_plugin(const Plugin& plugin) { return finding_for(plugin, nullptr); }

void check_plugins(std::span<const Launch> launches, Findings& findings) {
  // A program may bring what the plugin needs, so an install is judged alone only if nothing examined loads it.
  std::set<const Library*> in_use;
  for (const Launch& launch : launches) {
    for (const Plugin& plugin : launch.plugins) {
      if (!launch.is_install && plugin.need != Need::doubtful) in_use.insert(plugin.library);
    }
  }
  for (const Launch& launch : launches) {
    for (const Plugin& plugin : launch.plugins) {
      if (launch.is_install && in_use.contains(plugin.library)) continue;
      if (auto finding = finding_for(plugin, &launch)) findings.add(std::move(*finding));
    }
  }
}

}  // namespace gpudeps
