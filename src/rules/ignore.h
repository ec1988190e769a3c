#pragma once

#include "rules/finding.h"

namespace gpudeps {

/// The findings that the user accepts.
class IgnoreRules {
 public:
  /// Each is CODE or CODE:TEXT. Throws InputError on anything else.
  explicit IgnoreRules(const Strings& arguments);

  /// Makes notes of those that match, and puts the most severe first again.
  void apply(std::vector<Finding>& findings) const;

 private:
  struct Rule {
    std::string code;
    std::string text;
  };
  std::vector<Rule> rules_;
};

}  // namespace gpudeps
