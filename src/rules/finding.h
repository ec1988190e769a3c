#pragma once

#include <optional>
#include <string>
#include <vector>

#include "catalog/version.h"
#include "rules/remedy.h"

namespace gpudeps {

enum class Severity : uint8_t { error, warning, note };

std::string_view to_string(Severity severity);
/// `usual`, or a note for what may never happen.
Severity severity_for(Need need, Severity usual = Severity::error);

/// For a library that will not be found.
Severity severity_of_absence(Need need, bool has_gpu);

/// A line of a finding's evidence.
struct Detail {
  std::string label;
  std::string path;
  std::string version;
  std::string remark;
  bool operator==(const Detail&) const = default;
};

struct Finding {
  std::string code;
  Severity severity = Severity::error;
  /// Findings with one code and one cause are one finding.
  std::string cause;
  std::string message;
  std::vector<Detail> details;
  Remedies remedies;
  /// What fixes/ makes of them: one line for a POSIX shell, which is a comment where no command can do it.
  std::string fix;
  Strings hosts;
  /// The names that it says the loader will not find.
  Strings absent_names;

  /// Those of its details.
  Strings paths() const;
};

class Findings {
 public:
  /// The more severe of two with one cause gives the words, and both give their evidence and their remedies.
  void add(Finding finding);
  /// The most severe first.
  std::vector<Finding> sorted() const;

 private:
  std::vector<Finding> findings_;
  /// Each finding's place, with the label and path of each of its details.
  std::set<std::tuple<size_t, std::string, std::string>> details_;
  std::map<std::pair<std::string, std::string>, size_t> index_;
};

}  // namespace gpudeps
