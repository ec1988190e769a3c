#pragma once

#include <optional>
#include <string>

/// Telling what is left of a report from a job's other output, so that no report vanishes without a word.
namespace gpudeps {

struct Damage {
  std::string problem;
  std::string advice =
      "collect the reports again with the launcher's labels on: srun -l, mpiexec -l, mpirun --tag-output in Open MPI "
      "4, or mpirun --output tag:raw in Open MPI 5";
  /// It shows on many lines, and has one cure.
  bool is_of_the_file = false;
};

/// Whether the text of an object that has broken off is a report's, in whatever order and spacing its keys are.
bool is_broken_report(std::string_view text);
/// What is wrong, if text that could not be read holds a report or may hide one.
std::optional<Damage> damage_in(std::string_view text);

}  // namespace gpudeps
