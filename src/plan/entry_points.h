#pragma once

#include "plan/package_plan.h"

namespace gpudeps {

/// A file of a package that no other needs, and what came of opening it.
struct EntryPoint {
  std::vector<Step> steps;
  /// The process afterwards, and what is wrong in it. Both are kept only if something is.
  std::optional<Process> process;
  Resolution resolution;
  bool crashes = false;

  const std::string& path() const { return steps.back().name; }
  bool loads() const { return !process; }
  size_t fault_count() const;
};

/// `imported` is the place from which the trial's steps were taken.
EntryPoint entry_point_of(Trial trial, Process::Mark imported);

/// Most files of a working package fail when they are opened by themselves. This guesses which ones its users come to,
/// and gives their steps their stakes. docs/python.md has the rules.
void weigh_entry_points(Interpreter& python, const PackageSubject& subject, PackageSource& source,
                        const std::vector<Binary*>& own_files, std::vector<EntryPoint>& entries);

/// For a request that finds nothing: where on the asker's own search path a wheel has put the file. Empty if none has.
std::string deleted_file_of(Interpreter& python, const Process& process, const Request& request);

}  // namespace gpudeps
