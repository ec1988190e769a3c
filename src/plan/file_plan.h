#pragma once

#include "plan/interpreter.h"
#include "plan/step.h"

/// The first step of a subject that is one file.
namespace gpudeps {

/// Whether the kernel would start the file, as opposed to a loader opening it.
bool is_program(const Binary& file);

enum class Origin : uint8_t {
  named,
  /// It lies in a build tree, which holds what was meant to run there.
  built,
  /// It lies in a folder, and less is sure about how it is meant to be run.
  found,
};

/// `uses_a_gpu_library`: NEEDED entries lead from it to one of the catalog's.
Step plan_file(const Binary& file, const std::string& path, Origin origin, bool uses_a_gpu_library);
/// The main file of an install that is judged with no program. `python` is the environment that holds it, if any.
Step plan_install(const std::string& path, Interpreter* python);

}  // namespace gpudeps
