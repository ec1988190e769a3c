#include "rules/mixes.h"
#include "rules/rule.h"

namespace gpudeps::mixed_parts {
namespace {

constexpr std::string_view manual =
    R"(Files of one library other than cuDNN are of different releases: cuBLAS and the cuBLASLt that it
loads, or NVSHMEM and a plugin from another install. Such a mix may load without a word. If a symbol is missing,
that is the finding instead.

It is no fault if the part works alone, as TensorRT's lean runtime does.)";

void check(Facts& facts, Findings& findings) {
  for (const Launch& launch : facts.launches) {
    for (const Mix& mix : launch.mixes) {
      const auto lacks_a_symbol = [&](const Fault& fault) {
        return !fault.symbols.empty() && fault.needer == mix.first.path;
      };
      if (has_opened_parts(*mix.library) || std::ranges::any_of(launch.faults, lacks_a_symbol)) continue;
      findings.add(finding_for_mix(facts, launch, mix));
    }
  }
}

}  // namespace

extern const Rule rule{"mixed-parts", {Reach::always, Loss::assurance}, "", manual, check};

}  // namespace gpudeps::mixed_parts
