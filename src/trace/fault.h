#pragma once

#include "trace/load.h"

namespace gpudeps {

/// Something that stops the loader, whatever library it is about.
struct Fault {
  enum class Kind : uint8_t {
    not_found,
    damaged,
    /// The name leads to a program, an archive or an object file.
    no_library,
    other_cpu,
    unreadable,
    noexec_mount,
    nodlopen,
    executable_stack,
    /// It needs a later level of x86-64 than the processor has.
    cpu_level,
    /// It is the only file of a module that is imported, and Python passes it over.
    other_python,
    missing_versions,
    missing_symbols,
  };
  Kind kind = Kind::not_found;
  Need need = Need::required;
  /// The file that cannot load because of it; empty if that is the program's stand-in.
  std::string needer;
  /// The library at fault. It has no name if nothing tells which library should define the missing symbols.
  Load load;
  /// The file that the loader fails on or passes over; empty if it finds none.
  std::string file;
  /// The same with links resolved.
  std::string real_file;
  /// What is wrong with it.
  std::string problem;
  std::string entry_point;
  /// Another check tells of it in the terms of NCCL, RCCL or cuDNN.
  bool concerns_a_primary = false;

  Strings versions;
  std::vector<Import> symbols;
  /// The library's definition of the first symbol for the other ABI of libstdc++'s strings.
  std::string other_abi;

  /// A copy of the library that would do.
  std::string better_copy;
  /// The files that the environment has of other majors of a library that is not found.
  Strings other_majors;
  /// Where a wheel has put the library that is not found, if it is gone from there.
  std::string deleted_file;
  /// The package requires a wheel of the library that is not found.
  bool wheel_is_required = false;
  /// The Python package that holds the library, and its release, if that is not the needer's own.
  std::string framework;
};

std::string in_a_few_words(const Fault& fault);

/// A request that brings a file into the process, or fails to.
struct Edge {
  std::string requester;
  std::string name;
  std::string path;
  std::optional<Via> via;
  bool opened = false;
};

}  // namespace gpudeps
