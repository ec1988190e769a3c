#include "rules/mixes.h"
#include "rules/rule.h"

namespace gpudeps::mixed_cudnn {
namespace {

constexpr std::string_view manual =
    R"(cuDNN's main file and its parts are of different releases, in one install or in some order of calls.
They refuse each other. The message names the first call that sets it off.

It is no fault if a whole other release takes over, or if a wheel bundles the main file alone.)";

void check(Facts& facts, Findings& findings) {
  for (const Launch& launch : facts.launches) {
    for (const Mix& mix : launch.mixes) {
      if (has_opened_parts(*mix.library)) findings.add(finding_for_mix(facts, launch, mix));
    }
  }
}

}  // namespace

extern const Rule rule{"mixed-cudnn", {Reach::always, Loss::call}, "two releases of cuDNN are mixed", manual, check};

}  // namespace gpudeps::mixed_cudnn
