#pragma once

#include "problems/failures.h"
#include "problems/gpu_code.h"

namespace gpudeps {

/// All that a rule may judge. Nothing in it has a severity.
struct Facts {
  Facts(Survey& of, Target& on)
      : survey(of),
        host(of.host),
        launches(of.launches),
        target(on),
        copies(of),
        failures(explain_faults(of, copies)),
        code_gaps(find_code_gaps(of, on)) {}

  Survey& survey;
  Host& host;
  const std::vector<Launch>& launches;
  Target& target;
  Copies copies;
  const std::vector<Failure> failures;
  const std::vector<CodeGap> code_gaps;
};

}  // namespace gpudeps
