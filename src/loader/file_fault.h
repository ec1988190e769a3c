#pragma once

#include <optional>
#include <string>

#include "catalog/files.h"

namespace gpudeps {

/// Why something will not load, whatever library it is about and whoever asks for it.
enum class FaultKind : uint8_t {
  not_found,
  damaged,
  /// The name leads to another library or major, a program, an archive or a folder.
  wrong_library,
  other_cpu,
  unreadable,
  noexec_mount,
  /// It was linked with `-z nodlopen`, and comes in through dlopen.
  nodlopen,
  executable_stack,
  /// It needs a later level of x86-64 than the processor has.
  cpu_level,
  /// It is the only file of a module that is imported, and Python passes it over.
  other_python,
  /// It was built for NumPy 1, and NumPy 2 is installed.
  old_numpy,
  /// A wheel links it, and it loads here, but nothing brings it to where the wheel is installed.
  undeclared,
  missing_versions,
  missing_symbols,
};

struct FileFault {
  FaultKind kind = FaultKind::not_found;
  /// Empty if there is no file to blame.
  std::string file;
  /// In words that go on from its name: "is built for aarch64".
  std::string problem;
};

/// Why a loader for `cpu` would go on to its next folder; nothing if its search ends at `path`.
std::optional<FileFault> reason_to_pass_over(Files& files, const std::string& path, const Cpu& cpu);
/// For a file that is there to be read, and is damaged or not what its name says.
FileFault reason_to_refuse(const std::string& path, const ElfFile& file);
FileFault built_for_another_cpu(const std::string& path, const Cpu& own, const Cpu& wanted);

/// Whether a file that nothing is seen to load is meant to, and is damaged. Under a library's name there are also
/// linker scripts and other systems' files.
bool is_a_damaged_library(const std::string& path, const ElfFile& file);

}  // namespace gpudeps
