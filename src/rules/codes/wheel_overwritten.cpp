#include "rules/rule.h"

namespace gpudeps::wheel_overwritten {
namespace {

constexpr std::string_view manual =
    R"(Two wheels claim one file with different hashes, or a file is gone from its wheel or has another
size.

It counts as much as what fails for it: a load, the package's import, or the build for the GPU, as with onnxruntime
over onnxruntime-gpu. A GPU library that is contested, gone, damaged or of another release is always an error. Anything else
is a note at most, since files are stripped and shared in environments that work.)";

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
  const auto tells_of_a_gpu = [](const std::string& piece) {
    return matches_any({"gpu", "cuda*", "rocm*", "cu[0-9]*"}, piece);
  };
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

/// The wheel that a package pins. Else the one for a GPU, the lost one if the other lacks symbols, one that a package
/// requires, or the one whose bytes are there.
KeepWheel wheel_to_keep(const WheelConflict& conflict, bool lacks_functions) {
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

std::string conflict_message(const WheelConflict& conflict, const std::string& path) {
  Strings wheels;
  for (const Claimant& claimant : conflict.claimants)
    wheels.push_back(claimant.wheel.name + " " + claimant.wheel.version);
  std::string state = "has another size";
  const auto intact = std::ranges::find(conflict.claimants, true, &Claimant::intact);
  if (intact != conflict.claimants.end()) state = "is that of " + intact->wheel.name;
  if (conflict.release.version) state = "is " + title_of(*conflict.library, conflict.release.version);
  const bool is_gone = contains(conflict.gone, path);
  if (is_gone) state = "is gone";
  if (wheels.size() > 1)
    return fmt::format("{} each claim {}, which {} now", join(wheels, " and "), name_of(path), state);
  return fmt::format("{} is not as {} installed it: it {}", name_of(path), wheels.front(),
                     !is_gone && conflict.release.version ? "has another size, and " + state : state);
}

/// A GPU library that has only been stripped is still what its wheel says.
bool gpu_library_is_replaced(Files& files, const WheelConflict& conflict) {
  const Binary* file = files.at(conflict.paths.front());
  const auto& version = conflict.release.version;
  const auto own = release_of_wheel(conflict.claimants.front().wheel.version);
  const bool is_own_wheel = library_of_wheel(conflict.claimants.front().wheel.name) == conflict.library;
  return conflict.library != nullptr &&
         (conflict.claimants.size() > 1 || !conflict.gone.empty() || (file != nullptr && file->is_damaged()) ||
          (is_own_wheel && version && own && !version->agrees_with(*own)));
}

/// What follows for the packages that hold or load its files, where no load fails.
void add_affected(const Facts& facts, const WheelConflict& conflict, Finding& finding) {
  for (const Launch& launch : facts.launches) {
    if (launch.kind != Launch::Kind::package) continue;
    const auto is_its_own = [&](const Claimant& one) {
      return launch.package.distribution && launch.package.distribution->info_folder == one.wheel.info_folder;
    };
    const auto is_affected = [&](const Load& load) {
      return load.stakes.is_sure() && contains(conflict.paths, load.path);
    };
    if (std::ranges::any_of(conflict.claimants, is_its_own) &&
        (conflict.lost_module || gpu_support_is_lost(conflict))) {
      finding.affects[&launch] = conflict.lost_module.value_or(Stakes{Reach::always, Loss::gpu});
    } else if (gpu_library_is_replaced(facts.host.files, conflict) && std::ranges::any_of(launch.stack, is_affected)) {
      finding.affects[&launch] = {Reach::unknown, Loss::call};
    }
  }
}

void check_conflict(Facts& facts, const WheelConflict& conflict, Findings& findings) {
  const bool is_fault = (conflict.lost_module && conflict.lost_module->is_sure()) ||
                        gpu_library_is_replaced(facts.host.files, conflict) || gpu_support_is_lost(conflict);
  Finding finding{.stakes = is_fault ? Stakes{} : conflict.lost_module.value_or(Stakes{Reach::guarded, Loss::nothing}),
                  .cause = conflict.paths.front()};
  std::string path = conflict.paths.front();
  bool lacks_functions = false;
  bool is_worth_a_word = is_fault || conflict.claimants.size() > 1 || conflict.lost_module;
  for (const Failure& failure : facts.failures) {
    if (!conflict.explains(failure.file, failure.load.name)) continue;
    is_worth_a_word = true;
    finding.stakes = std::min(finding.stakes, failure.stakes);
    lacks_functions |= failure.is_a_lack() && failure.stakes.is_sure();
    if (contains(conflict.paths, failure.file)) path = failure.file;
  }
  if (!is_worth_a_word) return;
  finding.message = conflict_message(conflict, path);
  if (gpu_support_is_lost(conflict)) finding.message += ", so the build for the GPU is lost";
  for (const Claimant& claimant : conflict.claimants) {
    const std::string users = claimant.required_by.empty() ? "" : "; required by " + some_of(claimant.required_by);
    finding.details.push_back({"claimed by", claimant.wheel.info_folder, claimant.wheel.version,
                               (survives(conflict, claimant) ? "its bytes survive" : "its bytes are lost") + users});
  }
  for (const std::string& file : conflict.paths) {
    const bool is_gone = contains(conflict.gone, file);
    finding.details.push_back({"file", file, "", is_gone ? "gone" : ""});
    finding.culprit.keys.push_back(is_gone ? absence_key(name_of(file)) : file_key(facts.host, file));
  }
  add_affected(facts, conflict, finding);
  for (const auto& [launch, stakes] : finding.affects) {
    if (stakes.loss == Loss::gpu) finding.culprit.keys.push_back(build_key(*launch, launch->subject));
  }
  finding.remedies = {wheel_to_keep(conflict, lacks_functions)};
  findings.add(std::move(finding));
}

void check(Facts& facts, Findings& findings) {
  for (const WheelConflict& conflict : facts.survey.wheel_conflicts) check_conflict(facts, conflict, findings);
}

}  // namespace

extern const Rule rule{
    "wheel-overwritten", {Reach::always, Loss::start}, "a wheel is not as it was installed", manual, check};

}  // namespace gpudeps::wheel_overwritten
