// Wheels that overwrote each other, or lost files.
#include <fmt/format.h>

#include "packages/packages.h"
#include "rules/checks.h"

namespace gpudeps {
namespace {

using Claimant = WheelConflict::Claimant;

/// Two builds can have one size, so the CUDA major in the wheel's name and its release must fit too.
bool survives(const WheelConflict& conflict, const Claimant& claimant) {
  const auto& cuda = conflict.release.platform_version;
  const auto& version = conflict.release.version;
  const auto fits = [&](const Claimant& one) {
    return (!cuda || one.wheel.name.ends_with(cuda->first(1).text())) &&
           (!version || one.wheel.version.starts_with(version->text()));
  };
  return claimant.intact && (fits(claimant) || std::ranges::none_of(conflict.claimants, fits));
}

/// Of two builds of one package, the one for a GPU has the higher number.
int gpu_support(const Claimant& claimant) {
  const Strings pieces = split(claimant.wheel.name, "-");
  if (contains(pieces, "cpu")) return 0;
  const auto tells_of_a_gpu = [](const std::string& piece) { return matches_any("gpu cuda* rocm* cu[0-9]*", piece); };
  return std::any_of(pieces.begin() + 1, pieces.end(), tells_of_a_gpu) ? 2 : 1;
}

bool gpu_support_is_lost(const WheelConflict& conflict) {
  std::array<int, 2> best{-1, -1};
  for (const Claimant& claimant : conflict.claimants) {
    int& of_its_kind = best.at(claimant.intact ? 1 : 0);
    of_its_kind = std::max(of_its_kind, gpu_support(claimant));
  }
  return best[1] >= 0 && best[0] > best[1];
}

/// The wheel that a package pins. Else the one for a GPU, the lost one if the other lacks functions, one that a package
/// requires, or the one whose bytes are there.
KeepWheel wheel_to_keep(Survey& survey, const WheelConflict& conflict) {
  const bool lacks_functions = std::ranges::any_of(survey.launches, [&](const Launch& launch) {
    return std::ranges::any_of(launch.imports, [&](const Imports& imports) {
      return !imports.lost.empty() && imports.need != Need::doubtful && contains(conflict.paths, imports.copy);
    });
  });
  const auto rank = [&](const Claimant& one) {
    const bool is_there = survives(conflict, one);
    return std::tuple(!one.pin.empty(), conflict.library == nullptr ? gpu_support(one) : 0,
                      lacks_functions && !is_there, !one.required_by.empty(), is_there);
  };
  const Claimant& best = *std::ranges::max_element(conflict.claimants, {}, rank);
  KeepWheel keep{conflict.paths.front(), best.wheel.name, best.pin.empty() ? best.wheel.version : best.pin};
  if (conflict.wanted && best.pin.empty())
    std::tie(keep.name, keep.version) = std::tie(conflict.wanted->name, conflict.wanted->pin);
  for (const Claimant& claimant : conflict.claimants) keep.claimants.push_back(claimant.wheel);
  return keep;
}

std::string conflict_message(const WheelConflict& conflict) {
  Strings wheels;
  for (const Claimant& claimant : conflict.claimants)
    wheels.push_back(claimant.wheel.name + " " + claimant.wheel.version);
  const std::string& path = conflict.paths.front();
  std::string state = "has another size";
  const auto intact = std::ranges::find(conflict.claimants, true, &Claimant::intact);
  if (intact != conflict.claimants.end()) state = "is that of " + intact->wheel.name;
  if (conflict.release.version) state = "is " + title_of(*conflict.library, conflict.release.version);
  const bool is_gone = contains(conflict.gone, path);
  if (is_gone) state = "is gone";
  if (wheels.size() > 1) return fmt::format("{} each claim {}, which {} now", join(wheels, " and "), path, state);
  return fmt::format("{} is not as {} installed it: it {}", path, wheels.front(),
                     !is_gone && conflict.release.version ? "has another size, and " + state : state);
}

}  // namespace

void check_wheels(Survey& survey, Findings& findings) {
  for (const WheelConflict& conflict : survey.wheel_conflicts) {
    // Wheels such as OpenCV's share files in environments that work, so that counts only once something fails.
    const bool is_fault = conflict.stops_an_import || (conflict.library != nullptr && conflict.library->is_primary) ||
                          gpu_support_is_lost(conflict);
    Finding finding{"wheel-overwritten", is_fault ? Severity::error : Severity::note, conflict.paths.front(),
                    conflict_message(conflict)};
    if (gpu_support_is_lost(conflict)) finding.message += ", so the build for the GPU is lost";
    for (const Claimant& claimant : conflict.claimants) {
      const std::string users = claimant.required_by.empty() ? "" : "; required by " + some_of(claimant.required_by);
      finding.details.push_back({"claimed by", claimant.wheel.info_folder, claimant.wheel.version,
                                 (survives(conflict, claimant) ? "its bytes survive" : "its bytes are lost") + users});
    }
    for (const std::string& path : conflict.paths)
      finding.details.push_back({"file", path, "", contains(conflict.gone, path) ? "gone" : ""});
    finding.remedies = {wheel_to_keep(survey, conflict)};
    findings.add(std::move(finding));
  }
}

}  // namespace gpudeps
