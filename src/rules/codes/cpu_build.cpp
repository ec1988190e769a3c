#include "rules/rule.h"

namespace gpudeps::cpu_build {
namespace {

constexpr std::string_view manual =
    R"(A GPU is present or named, and a framework is its build for the CPU, or lacks its GPU plugin.

It is no fault on a machine with no GPU, or where this process is given none.)";

/// Without nvidia-smi, as on a Jetson, nothing tells a GPU's architecture.
bool is_given_a_gpu(Target& target, bool is_nvidia) {
  return target.has_card(is_nvidia) &&
         (!target.gpus(is_nvidia).empty() || (!target.is_described() && !target.local.barrier(is_nvidia)));
}

void check(Facts& facts, Findings& findings) {
  for (const Launch& launch : facts.launches) {
    if (launch.build.platform != Platform::cpu || !launch.turned_off_by.empty()) continue;
    const bool is_nvidia = is_given_a_gpu(facts.target, true);
    if (!is_nvidia && !is_given_a_gpu(facts.target, false)) continue;
    Finding finding = finding_for_build(facts, launch, launch.subject, is_nvidia);
    finding.message += " is a build for the CPU, so it will not use " + names_of(facts.target.gpus(is_nvidia));
    findings.add(std::move(finding));
  }
}

}  // namespace

extern const Rule rule{"cpu-build", {Reach::always, Loss::gpu}, "it is a build for the CPU", manual, check};

}  // namespace gpudeps::cpu_build
