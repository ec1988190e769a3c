#pragma once

#include "fs/paths.h"
#include "problems/copies.h"
#include "problems/culprit.h"

namespace gpudeps {

/// A fault, with what is to blame for it and what could cure it.
struct Failure : Fault {
  const Launch* launch = nullptr;
  Culprit culprit;
  /// A copy of the library that would do.
  std::string better_copy;
  /// Where a wheel has put the library that is not found, if it is gone from there.
  std::string deleted_file;
  /// The package requires a wheel of the library that is not found.
  bool wheel_is_required = false;
  std::optional<Requirement> absent_requirement;
  /// The Python package that holds the library which lacks a symbol, if that is not the needer's own.
  std::string framework;
  /// Set if the needer is an extension for another CUDA major than that of its framework, which is this.
  std::optional<unsigned> frameworks_cuda;
  /// In words, if the package requires one release of a framework and another is installed.
  std::string broken_pin;

  /// Whether a library that is not found is a hole in an install, as opposed to something that its user asks for.
  bool is_a_hole = false;
  /// A pinned wheel that is gone is not made up for by whatever copy lies elsewhere on the machine.
  bool is_off_the_path() const {
    return !better_copy.empty() && deleted_file.empty() && !frameworks_cuda &&
           (!wheel_is_required || is_below(better_copy, launch->environment));
  }
};

/// The faults of every launch, but for those that only follow from a mix or from another order of calls.
std::vector<Failure> explain_faults(Survey& survey, Copies& copies);

}  // namespace gpudeps
