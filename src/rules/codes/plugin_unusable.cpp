#include "rules/plugins.h"
#include "rules/rule.h"

namespace gpudeps::plugin_unusable {
namespace {

constexpr std::string_view manual =
    R"(NCCL or RCCL will go without a [plugin](plugins.md) that is asked for or that it finds: it is
missing, will not load, or shares no version of the API. It is an error only where `NCCL_NET` demands the plugin,
and else a warning.

It is a note for one that nothing asks for and that lies off the path, and no fault if `NCCL_NET_PLUGIN` is `none`.)";

Detail setting_detail(const std::string& label, const Setting& setting) {
  std::string remark = setting.name + "=" + setting.value;
  if (setting.file.empty()) remark += " in the environment";
  if (setting.value.find_first_of("\"'\r") != std::string::npos || trim(setting.value) != setting.value)
    remark += "; quotes, spaces and a carriage return count as part of the value";
  return {label, setting.file, "", remark};
}

std::vector<Detail> evidence_for(const Plugin& plugin) {
  std::vector<Detail> details;
  if (!plugin.path.empty()) details.push_back({"plugin", plugin.path, "", via_text(plugin.via)});
  for (const Fault& fault : plugin.faults) {
    if (fault.kind == FaultKind::not_found && !plugin.path.empty())
      details.push_back({"not found", "", "", fault.load.name});
    if (!fault.file.empty() && fault.file != plugin.path) details.push_back({"loads", fault.file, "", ""});
  }
  if (plugin.asked_by) details.push_back(setting_detail("asked by", *plugin.asked_by));
  if (plugin.demanded_by) details.push_back(setting_detail("demanded by", *plugin.demanded_by));
  details.push_back({"opened by", plugin.library_file, text_or(plugin.release, ""), ""});
  if (plugin.replacement) details.push_back({"would work", plugin.replacement->path, "", ""});
  return details;
}

Remedies remedies_for_fault(const Fault& fault, const Plugin& plugin) {
  if (!plugin.folders_of_dependencies.empty()) return {PutOnLibraryPath{plugin.folders_of_dependencies}};
  if (fault.kind == FaultKind::damaged) return {Repair{fault.file}};
  return {Advice{fault.kind == FaultKind::not_found
                     ? "install the package that has " + fault.load.name + ", or add its folder to LD_LIBRARY_PATH"
                     : "install a build of the plugin that was made for this system and its libraries"}};
}

Remedies remedies_for(const Plugin& plugin) {
  const std::string variable(plugin.kind->variable);
  const std::string title(plugin.library->title);
  if (const auto& other = plugin.replacement) {
    return {other->value ? Remedy(SetVariable{variable, *other->value, other->folders})
                         : PutOnLibraryPath{other->folders}};
  }
  switch (plugin.state) {
    case Plugin::State::will_not_load:
      return remedies_for_fault(plugin.faults.front(), plugin);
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

void check(Facts& facts, Findings& findings) {
  // A program may bring what the plugin needs, so an install is judged alone only if nothing examined loads it.
  std::set<const Library*> in_use;
  for (const Launch& launch : facts.launches) {
    for (const Plugin& plugin : launch.plugins) {
      if (!launch.is_install() && plugin.stakes.is_sure()) in_use.insert(plugin.library);
    }
  }
  for (const Launch& launch : facts.launches) {
    for (const Plugin& plugin : launch.plugins) {
      const std::string problem = problem_of(plugin);
      if (problem.empty() || (launch.is_install() && in_use.contains(plugin.library))) continue;
      findings.add({&launch, plugin.stakes, problem, problem, evidence_for(plugin), remedies_for(plugin)});
    }
  }
}

}  // namespace

extern const Rule rule{
    "plugin-unusable", {Reach::always, Loss::call}, "NCCL_NET demands a plugin that is unusable", manual, check};

}  // namespace gpudeps::plugin_unusable
