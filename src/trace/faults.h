#pragma once

#include "installs/install.h"
#include "plan/step.h"
#include "trace/fault.h"

namespace gpudeps {

/// All that fails among what `step` has brought into the process since `mark`.
std::vector<Fault> faults_since(const Process& process, Process::Mark mark, const Step& step);

/// Why the file at `path` is not the catalog's library that `name` asks for, though the loader would take it.
std::optional<FileFault> disguise_of(Files& files, const std::string& path, const std::string& name, const Cpu& cpu);

}  // namespace gpudeps
