#pragma once

#include "trace/survey.h"

namespace gpudeps {

/// What is to blame for something that goes wrong. All that shares a culprit is one problem.
struct Culprit {
  /// What the user installed or set: a package with its release, or a variable. Empty if it is neither.
  std::string name;
  Strings keys;
};

std::string file_key(Host& host, const std::string& path);
/// For a name that the loader does not find.
inline std::string absence_key(const std::string& name) { return "absent " + name; }
/// For the choice among a package's builds, or a program's.
inline std::string build_key(const Launch& launch, const std::string& subject) {
  return "build " + launch.environment + " " + subject;
}

/// Blames whatever brings `file` into the launch, for the reason `via`.
Culprit culprit_for(Survey& survey, const Launch& launch, const std::string& file, std::optional<Via> via);

}  // namespace gpudeps
