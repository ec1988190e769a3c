#include "target/driver_floors.h"

namespace gpudeps {
namespace {

/// `rows` go from the latest to the earliest. Something later than all needs at least what the first does.
std::optional<Version> floor_in(std::initializer_list<std::pair<Version, Version>> rows, const Version& wanted) {
  const auto* row = std::ranges::find_if(rows, [&](const auto& one) { return one.first <= wanted; });
  return row == rows.end() ? std::nullopt : std::optional(row->second);
}

}  // namespace

std::optional<Version> driver_for_cuda(const Version& cuda) {
  // From CUDA 11 on, any driver of a major's first branch runs all of that major.
  return floor_in({{{13}, {580}},
                   {{12}, {525}},
                   {{11}, {450}},
                   {{10, 2}, {440, 33}},
                   {{10, 1}, {418, 39}},
                   {{10, 0}, {410, 48}},
                   {{9, 2}, {396, 26}},
                   {{9, 1}, {390, 46}},
                   {{9, 0}, {384, 81}}},
                  cuda);
}

std::optional<Version> driver_for_gpu(const Gpu& gpu) {
  if (gpu.sm == 103 || gpu.sm == 121) return Version{580};
  return floor_in({{{100}, {570}}, {{89}, {520}}, {{86}, {455}}, {{80}, {450}}}, {gpu.sm});
}

std::optional<Version> driver_for_ptx(const Version& isa) {
  const std::array<std::vector<unsigned>, 3> branches_by_minor{{{445, 455, 460, 465, 470, 495, 510, 515, 520},
                                                                {525, 530, 535, 545, 550, 555, 565, 570, 575},
                                                                {580, 590, 595, 610, 615}}};
  if (isa[0] < 7) return std::nullopt;
  if (isa[0] > 9) return Version{branches_by_minor.back().back()};
  const std::vector<unsigned>& branches = branches_by_minor.at(isa[0] - 7);
  return Version{branches[std::min<size_t>(isa[1], branches.size() - 1)]};
}

bool is_older(const Driver& driver, const std::optional<Version>& floor) {
  const auto version = Version::parse(driver.text);
  return floor && version && *version < floor->first(version->size());
}

}  // namespace gpudeps
