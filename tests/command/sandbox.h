#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "fs/paths.h"
#include "support/memory_file_system.h"
#include "target/machine.h"

namespace gpudeps::testing {

using Json = nlohmann::json;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;
using ::testing::UnorderedElementsAre;

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// A machine in a temporary folder, which has the system's C library and nothing else of this machine's.
///
/// Programs that really run still use the real loader and its cache. Tests that run one use majors that do not exist,
/// NCCL 3 and cuDNN 10, so that no copy on the real machine can step in.
class Sandbox : public ::testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  std::string at(const std::string& relative) const { return join_path(machine.root, relative); }
  void set(const std::string& variable, const std::string& value) { machine.environment[variable] = value; }
  std::string write(const std::string& path, const std::string& bytes) const;
  std::string script(const std::string& path, const std::string& lines) const;
  std::string link(const std::string& path, const std::string& target) const;
  void remove(const std::string& path) const;
  std::string bytes_of(const std::string& path) const { return read_text(at(path)).value_or(""); }
  void set_machine_field(const std::string& path, uint16_t elf_machine) const;

  /// Options are those of support/fake_install.cmake, as NAME=value. Returns the folder of the libraries.
  std::string fake(const std::string& library, const std::string& version, const std::string& prefix,
                   const Strings& options = {}) const;
  /// Returns its site-packages.
  std::string venv(const std::string& name = "venv", const std::string& interpreter_flags = "") const;
  /// What pip leaves of NVIDIA's wheel. Returns the folder of the libraries.
  std::string wheel(const std::string& site, const std::string& library, const std::string& version,
                    const std::string& cuda = "12", const Strings& options = {}) const;
  std::string distribution(const std::string& site, const std::string& name, const std::string& version,
                           const std::string& metadata = "", const std::string& record = "") const;

  /// A stand-in for a build such as 2.9.1+cu128 or 2.9.1+cpu. `arguments` are for linking its main library.
  void torch_build(const std::string& site, const std::string& version, const Strings& architectures = {"sm_90"},
                   const std::string& arguments = "") const;

  /// Compiles C. `arguments` are for the shell.
  std::string compile(const std::string& path, const std::string& code, const std::string& arguments) const;
  /// A shared library or a program that calls these functions in order, and fails if one does.
  std::string shared(const std::string& path, const Strings& calls, const std::string& arguments = "") const;
  std::string program(const std::string& path, const Strings& calls, const std::string& arguments = "") const;

  /// Gives a file CUDA code, such as for sm_90.
  std::string with_code(const std::string& file, const Strings& architectures) const;
  /// A machine with one working NVIDIA GPU of this compute capability.
  void nvidia_gpu(const std::string& capability, const std::string& driver = "580.65.06") const;

  /// Runs a line for real, in the sandbox's environment but with the machine's programs.
  Outcome shell(const std::string& line) const;
  bool works(const std::string& path) const;
  /// Pastes a fix into a shell, and keeps what it exports.
  void apply_fix(const Json& finding);
  bool has_program(const std::string& name) const { return shell("command -v " + name).status == 0; }

  /// Runs `check` as a user who may not read `path`.
  void while_closed(const std::string& path, const std::function<void()>& check) const;

  Outcome gpudeps(const Strings& arguments, const std::string& input = "") const;
  /// The same on a copy of the sandbox in memory, while the sandbox itself is out of reach.
  Outcome in_memory(const Strings& arguments, const std::string& input = "") const;
  /// With the system's loader.
  MemoryFileSystem memory_copy() const;
  Json report(Strings arguments, const std::string& input = "") const;
  /// `severity:code` for each finding of `doctor`, without the note on absent hardware.
  Strings diagnosis(const Strings& paths) const;
  /// The one finding of `doctor` that is no note, which must have this code.
  Json only_alarm(const std::string& code, const Strings& paths) const;
  /// The first finding of `doctor`, to whose problem all that is no note must belong.
  Json only_problem(const Strings& paths) const;
  /// `starts uses_gpu because` of the verdict of `doctor` on this name.
  std::string verdict_on(const std::string& name, const Strings& paths) const;
  Strings alarms(const Strings& paths) const;
  /// `name version via` for each load of `why`.
  Strings loads(const std::string& subject) const;

  Machine machine;
  /// The loader's first default folder.
  std::string system_folder;
};

std::string quoted_path(const std::string& path);
std::string rpath(const std::string& folders);
std::string runpath(const std::string& folders);

}  // namespace gpudeps::testing
