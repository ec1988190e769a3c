#pragma once

#include "packages/python_environment.h"

/// The tools with which packages compile GPU code later. None is run.
namespace gpudeps {

struct Nvcc {
  /// Where it is expected, whether or not it is there.
  std::string path;
  /// The variable that leads there; empty for PATH and the usual folder.
  std::string variable;
  std::optional<Version> release;
};

/// By the search of torch.utils.cpp_extension, which FlashInfer and DeepSpeed share.
Nvcc nvcc_for_extensions(const Machine& machine);

struct HostCompiler {
  /// Empty if there is none.
  std::string path;
  bool is_clang = false;
  std::optional<unsigned> major;
  /// The last major that nvcc takes; nothing if that does not show, or if its check is turned off.
  std::optional<unsigned> last_major;
};

HostCompiler host_compiler_of(const Machine& machine, const Nvcc& nvcc);
/// Where the interpreter's Python.h belongs; empty if that does not show.
std::string python_header_of(const PythonEnvironment& environment);

}  // namespace gpudeps
