#pragma once

#include "problems/facts.h"
#include "rules/finding.h"

namespace gpudeps {

/// Whether one package or program will start and use the GPU. An answer that cannot be known is left empty.
struct Verdict {
  std::string name;
  std::string version;
  bool is_package = false;
  std::optional<Platform> built_for;
  std::optional<bool> starts;
  std::optional<bool> uses_gpu;
  /// The finding behind a "no"; null if there is none, as on a machine without a GPU.
  const Finding* because = nullptr;
  /// Why not, or with what.
  std::string reason;
};

/// One for each subject that was named, and each other that is for a GPU or has a build for one. The worst come first.
std::vector<Verdict> verdicts_on(Facts& facts, const std::vector<Finding>& findings);

}  // namespace gpudeps
