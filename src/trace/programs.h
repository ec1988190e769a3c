#pragma once

#include "plan/file_plan.h"
#include "trace/tracer.h"

namespace gpudeps {

/// Traces the start of a program, or the opening of a library by a program without a search path.
/// Throws InputError where the model does not apply.
Launch trace_file(Host& host, const std::string& path, Origin origin, Thoroughness thoroughness);
/// For an ELF file that is too damaged to trace.
Launch damaged_launch(Host& host, const std::string& path, Origin origin);
/// Whether NEEDED entries lead from the file to one of the catalog's libraries. It costs far less than a trace.
bool links_a_library(Host& host, const std::string& path);

/// The faults in an install's own files.
Launch inspect_install(Host& host, const Install& install, Stakes stakes);
/// The same, and the opening of its main file by `python` or by any program. What lies beside it counts as found.
Launch trace_install(Host& host, const Install& install, Interpreter* python, Thoroughness thoroughness);

struct FoundFiles {
  Strings linked;
  Strings damaged;
  std::vector<Unreadable> unreadable;
};
/// The programs and libraries at any depth that are linked dynamically or have GPU code, but for the installs.
FoundFiles linked_files_below(Host& host, const std::string& folder);

}  // namespace gpudeps
