#include "rules/rule.h"

namespace gpudeps::unknown_hardware {
namespace {

constexpr std::string_view manual = R"(No GPU or driver version could be read, so those checks were left out.)";

void check(Facts& facts, Findings& findings) {
  Strings unknown;
  bool is_asked = false;
  for (const Launch& launch : facts.launches) {
    const bool is_nvidia = launch.is_for(true);
    if (!will_run(launch) || (!is_nvidia && !launch.is_for(false))) continue;
    is_asked = true;
    if (facts.target.gpus(is_nvidia).empty()) add_once(unknown, is_nvidia ? "NVIDIA GPU" : "AMD GPU");
    if (is_nvidia && !driver_of(launch, facts.target)) add_once(unknown, "driver version");
  }
  Strings sentences = facts.target.local.obstacles();
  if (!unknown.empty())
    sentences.push_back("no " + join(unknown, " and no ") + " could be read here, so those checks were left out");
  if (!is_asked || sentences.empty()) return;
  // A machine that will not tell is another matter than one that has no GPU.
  const bool is_open = !unknown.empty() && !facts.target.local.obstacles().empty();
  findings.add(
      {.stakes = is_open ? Stakes{} : Stakes{Reach::guarded, Loss::nothing},
       .message = join(sentences, "; "),
       .remedies = {Advice{"describe the target machine, as in: gpudeps doctor --gpu sm_90 --driver 580.65.06"}}});
}

}  // namespace

extern const Rule rule{"unknown-hardware", {Reach::unknown, Loss::gpu}, "", manual, check};

}  // namespace gpudeps::unknown_hardware
