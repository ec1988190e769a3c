#include "trace/infiniband.h"

#include "plan/nccl_settings.h"
#include "trace/labels.h"

namespace gpudeps {

void look_for_verbs(Launch& launch, const Process& process, size_t object, const Step& step) {
  Host& host = process.host();
  const auto serves = [](const Plugin& plugin) { return plugin.kind == &net_plugin() && plugin.api; };
  if (names_in(host.machine.system_path("/dev/infiniband"), "uverbs").empty()) return;
  if (std::ranges::any_of(launch.plugins, serves)) return;

  const Object& nccl = process.objects()[object];
  const PluginRules rules(*library_name_of(nccl)->library, nccl.path, host.files.release_of(nccl.path).version);
  const NcclSettings settings(host.machine, rules);
  const auto value_of = [&](const char* name) { return settings.get(name).value_or(Setting{}).value; };
  if (value_of("NCCL_IB_DISABLE") == "1" || lower(value_of("NCCL_NET")) == "socket") return;
  const Strings names{value_of("NCCL_IBVERBS_LIB"), "libibverbs.so", "libibverbs.so.1"};
  const auto is_found = [&](const std::string& name) { return !name.empty() && process.locate(name, object); };
  if (std::ranges::any_of(names, is_found)) return;

  const Step opening = step.leading_to(names.back(), object, Step::Manner::later, {Reach::always, Loss::speed});
  Fault fault = absence_of(process, opening);
  fault.reason = "without it NCCL uses sockets in place of this node's InfiniBand";
  launch.faults.push_back(std::move(fault));
}

}  // namespace gpudeps
