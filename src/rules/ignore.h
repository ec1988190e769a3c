#pragma once

#include "rules/finding.h"

namespace gpudeps {

/// The findings that the user accepts.
class IgnoreRules {
 public:
  /// Each is CODE or CODE:TEXT. Throws InputError on anything else.
  explicit IgnoreRules(const Strings& arguments);

  /// A sentence for each code that this release does not have.
  Strings doubts() const;
  /// Makes notes of those that match, and of each problem whose first finding does.
  void apply(std::vector<Finding>& findings) const;

 private:
  struct Pattern {
    std::string code;
    std::string text;
  };
  std::vector<Pattern> patterns_;
};

}  // namespace gpudeps
