#include "loader/hwcaps.h"

#include "target/machine.h"

namespace gpudeps {
namespace {

struct Features {
  int level = 1;
  bool intel = false;
};

Features x86_features() {
  Features features;
#ifdef __x86_64__
  const bool v2 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
  const bool v3 =
      v2 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
  const bool v4 = v3 && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512cd") &&
                  __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
  features.level += int{v2} + int{v3} + int{v4};
  features.intel = __builtin_cpu_is("intel");
#endif
  return features;
}

/// Every choice of `names` in their order, counted down like a binary number.
Strings nestings(const Strings& names) {
  Strings folders;
  for (unsigned choice = (1U << names.size()) - 1; choice != 0; --choice) {
    Strings chosen;
    for (size_t index = 0; index < names.size(); ++index) {
      if (((choice >> (names.size() - 1 - index)) & 1) != 0) chosen.push_back(names[index]);
    }
    folders.push_back(join(chosen, "/"));
  }
  return folders;
}

}  // namespace

Capabilities capabilities_for(const Cpu& cpu) {
  Capabilities capabilities{cpu_folder_name(cpu), {}, {}};
  Strings legacy{"tls", capabilities.platform};
  if (cpu.machine == EM_X86_64) {
    const Features features = x86_features();
    for (int level = features.level; level >= 2; --level) {
      capabilities.levels.push_back("x86-64-v" + std::to_string(level));
    }
    if (features.intel && features.level >= 3) legacy[1] = capabilities.platform = "haswell";
    if (features.intel && features.level >= 4) legacy.emplace_back("avx512_1");
    legacy.emplace_back("x86_64");
  }
  capabilities.legacy_subfolders = nestings(legacy);
  return capabilities;
}

}  // namespace gpudeps
