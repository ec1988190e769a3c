#include "rules/rule.h"

namespace gpudeps::other_vendor {
namespace {

constexpr std::string_view manual =
    R"(A package or program is built for another maker's GPUs than all that are present or named.)";

void check(Facts& facts, Findings& findings) {
  for (const Launch& launch : facts.launches) {
    if (launch.is_install() || (!launch.is_for(true) && !launch.is_for(false))) continue;
    const bool is_for_nvidia = launch.is_for(true);
    if (!facts.target.has_only_others(is_for_nvidia)) continue;
    Finding finding = finding_for_build(facts, launch, launch.subject, !is_for_nvidia);
    const std::string own = is_for_nvidia ? "NVIDIA" : "AMD";
    finding.message +=
        fmt::format(" is built for {}'s GPUs, but this one is {}'s", own, is_for_nvidia ? "AMD" : "NVIDIA");
    finding.brief = "it is built for " + own + "'s GPUs";
    findings.add(std::move(finding));
  }
}

}  // namespace

extern const Rule rule{
    "other-vendor", {Reach::always, Loss::gpu}, "it is built for another maker's GPUs", manual, check};

}  // namespace gpudeps::other_vendor
