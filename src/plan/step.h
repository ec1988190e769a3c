#pragma once

#include <functional>

#include "loader/process.h"
#include "resolve/resolution.h"
#include "util/stakes.h"

namespace gpudeps {

/// The failures of a step that need be no fault, since something else may make up for them.
struct Excuses {
  /// For a library that is not found, and one for a later processor.
  Reach absence = Reach::always;
  /// For symbols that no linked library is meant to define, which the program that opens the file may.
  Reach stray_symbols = Reach::always;
  /// For C symbols of a plugin that nothing but a similar name ties to a linked library.
  Reach alike_symbols = Reach::always;
  /// Whether the file's user loads a library of this name first.
  std::function<bool(const std::string&)> is_loaded_first;
  /// Whether its package has a file that defines a symbol which the library of that name lacks.
  std::function<bool(const Import&, const std::string&)> is_supplied;
};

/// One thing that a subject will try to load, and how surely. All that it brings in shares its stakes.
struct Step {
  enum class Manner : uint8_t {
    load,
    /// A Python package opens a wheel's file by its path.
    preload,
    /// It is opened after the start, and judged alone.
    later,
    /// A library opens one of its parts.
    part,
  };

  std::string name;
  Stakes stakes;
  /// Why it has these stakes, if that is a guess.
  std::string_view reason;
  Manner manner = Manner::load;
  /// The object that opens it.
  size_t caller = 0;
  bool is_global = false;
  /// It fails, and does not stay in the process.
  bool is_undone = false;
  /// The package whose import this is, if that is not the subject.
  std::string borrowed_from;
  /// The call that sets it off, if only some do.
  std::string first_call;
  Excuses excuses;

  /// A step that something which this one brought in takes.
  Step leading_to(std::string next, size_t opener, Manner how, Stakes own) const {
    return {.name = std::move(next),
            .stakes = stakes.then(own),
            .reason = reason,
            .manner = how,
            .caller = opener,
            .borrowed_from = borrowed_from,
            .excuses = {.is_loaded_first = excuses.is_loaded_first}};
  }
};

/// Steps that are being tried out on a process, since what a package does next depends on what has loaded.
struct Trial {
  struct Mark {
    Process::Mark process;
    size_t steps = 0;
  };

  Process process;
  std::vector<Step> steps;

  Mark mark() const { return {process.mark(), steps.size()}; }
  void take(Step step);
  void return_to(Mark earlier);
};

/// Resolves all since `mark` as on a machine that has a GPU driver.
Resolution resolve_with_driver(const Process& process, Process::Mark mark);
inline bool loaded_since(const Process& process, Process::Mark mark) {
  return resolve_with_driver(process, mark).succeeds();
}
/// Takes out those that the interpreter or the file's own package will define.
void drop_supplied_symbols(const Process& process, MissingSymbols& missing, const Excuses& excuses);
/// Whether `symbol` is one of Python's C API, which the interpreter gives to its extensions.
inline bool is_python_api(std::string_view symbol) { return symbol.starts_with("Py") || symbol.starts_with("_Py"); }
/// Whether the loader came to a file that is cut short. It then dies of SIGBUS, which nothing can catch.
bool crashed_since(const Process& process, Process::Mark mark);

}  // namespace gpudeps
