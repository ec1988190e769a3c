#pragma once

#include "problems/culprit.h"
#include "rules/remedy.h"
#include "rules/severity.h"

namespace gpudeps {

/// A line of a finding's evidence.
struct Detail {
  std::string label;
  std::string path;
  std::string version;
  std::string remark;
};

struct Finding {
  /// The launch that it befalls, if it befalls one.
  const Launch* launch = nullptr;
  /// Those of the step that it lies on. Its rule's own stakes bound them.
  Stakes stakes;
  /// Findings with one code and one cause are one finding.
  std::string cause;
  std::string message;
  std::vector<Detail> details;
  Remedies remedies;
  /// Its name is put before the message.
  Culprit culprit;
  /// The keys of culprits whose problem this is part of, if they have one.
  Strings follows;
  /// A few words for the verdict, where its rule's will not do.
  std::string brief;
  Strings hosts;
  /// What is at stake for each launch, once findings of one cause are joined.
  std::map<const Launch*, Stakes> affects;

  /// No rule sets these, but for a finding that it passes on from a report.
  std::string code;
  Severity severity = Severity::error;
  /// Counted from 1, the worst first.
  size_t problem = 0;
  /// One line for a POSIX shell, which is a comment where no command can do it.
  std::string fix;
  /// For an image, the same command as instructions of a Dockerfile.
  Strings dockerfile;
  bool is_accepted = false;

  /// Those of its details.
  Strings paths() const;
};

}  // namespace gpudeps
