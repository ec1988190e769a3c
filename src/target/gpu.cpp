#include "target/gpu.h"

#include <array>

namespace gpudeps {
namespace {

struct GenericTarget {
  std::string_view name;
  std::string_view processors;
};

/// As in LLVM's table of AMDGPU processors.
constexpr std::array<GenericTarget, 9> generic_targets{{
    {"gfx9-generic", "gfx900 gfx902 gfx904 gfx906 gfx909 gfx90c"},
    {"gfx9-4-generic", "gfx942 gfx950"},
    {"gfx10-1-generic", "gfx1010 gfx1011 gfx1012 gfx1013"},
    {"gfx10-3-generic", "gfx1030 gfx1031 gfx1032 gfx1033 gfx1034 gfx1035 gfx1036"},
    {"gfx11-generic", "gfx1100 gfx1101 gfx1102 gfx1103 gfx1150 gfx1151 gfx1152 gfx1153 gfx1154"},
    {"gfx11-7-generic", "gfx1170 gfx1171 gfx1172"},
    {"gfx12-generic", "gfx1200 gfx1201"},
    {"gfx12-5-generic", "gfx1250 gfx1251"},
    {"gfx13-generic", "gfx1310"},
}};

bool runs_target(const std::string& gpu, const std::string& target) {
  // The HIP runtime compiles SPIR-V for whatever GPU it meets.
  if (target == "amdgcnspirv") return true;
  const Strings device = split(gpu, ":");
  const Strings code = split(target, ":");
  const auto* generic = std::ranges::find(generic_targets, code[0], &GenericTarget::name);
  if (code[0] != device[0] && (generic == generic_targets.end() || !contains(words(generic->processors), device[0]))) {
    return false;
  }
  // A feature that either side leaves out matches both settings.
  return std::none_of(code.begin() + 1, code.end(), [&](const std::string& feature) {
    return contains(device, feature.substr(0, feature.size() - 1) + (feature.ends_with('+') ? '-' : '+'));
  });
}

/// CUDA 13 renamed Jetson Thor's sm_101 to sm_110.
uint32_t present_name(uint32_t sm) { return sm == 101 ? 110 : sm; }

bool is_tegra(uint32_t sm) { return contains(std::array<uint32_t, 6>{32, 53, 62, 72, 87, 110}, present_name(sm)); }

/// Plain PTX runs on any later GPU. SASS, and code for a family, runs on later GPUs of its own generation, but that
/// holds neither between two Tegra chips nor, before CUDA 13.2, between a Tegra and another GPU.
bool runs_sm(uint32_t gpu, const Sm& code, bool is_ptx, const std::optional<Version>& cuda) {
  if (present_name(code.number) == present_name(gpu)) return true;
  if (code.suffix == 'a' || code.number > gpu) return false;
  if (is_ptx && code.suffix == 0) return true;
  return code.number / 10 == present_name(gpu) / 10 && !is_tegra(code.number) &&
         (!is_tegra(gpu) || cuda >= Version{13, 2});
}

}  // namespace

std::optional<Gpu> Gpu::parse(std::string_view text) {
  const std::string name = lower(trim(text));
  if (name.starts_with("gfx")) {
    const Strings pieces = split(name, ":");
    const bool has_features = std::all_of(pieces.begin() + 1, pieces.end(), [](const std::string& feature) {
      return feature.size() > 1 && (feature.ends_with('+') || feature.ends_with('-'));
    });
    const bool is_processor = pieces[0].size() >= 6 && to_number(pieces[0].substr(3), 16);
    return is_processor && has_features ? std::optional(Gpu{0, name}) : std::nullopt;
  }
  std::string_view number = name;
  for (const std::string_view prefix : {"sm_", "sm", "compute_"}) {
    if (number.starts_with(prefix)) number.remove_prefix(prefix.size());
  }
  if (number.ends_with('a') || number.ends_with('f')) number.remove_suffix(1);
  const auto version = Version::parse(number);
  if (!version || version->size() > 2 || (*version)[0] > 999 || (*version)[1] > 9) return std::nullopt;
  const uint32_t sm = version->size() == 2 ? ((*version)[0] * 10) + (*version)[1] : (*version)[0];
  return sm >= 20 && sm <= 999 ? std::optional(Gpu{sm, ""}) : std::nullopt;
}

Gpu Gpu::first_of_its_set() const {
  // By the features of each processor in LLVM's AMDGPU.td. From gfx11 on, registers and errata differ within a set.
  for (const char* set : {"gfx900 gfx902 gfx909 gfx90c", "gfx1010 gfx1011 gfx1012 gfx1013",
                          "gfx1030 gfx1031 gfx1032 gfx1033 gfx1034 gfx1035 gfx1036"}) {
    if (const Strings members = words(set); contains(members, processor())) return {0, members[0]};
  }
  return *this;
}

bool Gpu::can_run(const DeviceCode& code, const std::optional<Version>& cuda) const {
  if (is_nvidia()) {
    return std::ranges::any_of(code.cuda.sass, [&](const Sm& sass) { return runs_sm(sm, sass, false, cuda); }) ||
           std::ranges::any_of(code.cuda.ptx, [&](const auto& ptx) { return runs_sm(sm, ptx.first, true, cuda); });
  }
  const auto runs = [&](const std::string& target) { return runs_target(gfx, target); };
  return std::ranges::any_of(code.gfx, runs) || std::ranges::any_of(code.kpack_gfx, runs);
}

}  // namespace gpudeps
