#pragma once

#include "target/target.h"
#include "target/tensile.h"
#include "trace/survey.h"

namespace gpudeps {

/// A file that loads, and that some GPUs cannot run.
struct CodeGap {
  const Launch* launch = nullptr;
  const LoadedFile* file = nullptr;
  std::vector<Gpu> gpus;
  /// If it has PTX for them, but of a later version than the driver reads: the first driver that does.
  std::optional<Version> driver_for_ptx;
  Stakes stakes;
  /// It is the file without whose code a framework cannot use a GPU.
  bool is_essential = false;
  /// Set if the gap is in this folder, and not in the file itself.
  std::optional<TensileFolder> kernels;
  /// A like GPU that every file of the launch has code for, and that AMD's runtime can take these for.
  std::optional<Gpu> stand_in;
};

/// A framework's own come first.
std::vector<CodeGap> find_code_gaps(const Survey& survey, Target& target);

/// Whether its GPU code and its driver are judged. A copy that merely lies in an environment or on the machine is not.
inline bool will_run(const Launch& launch) { return !launch.is_install() || launch.is_named; }

/// The driver whose library the launch will call.
std::optional<Driver> driver_of(const Launch& launch, Target& target);

}  // namespace gpudeps
