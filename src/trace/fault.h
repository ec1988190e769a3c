#pragma once

#include "installs/install.h"
#include "trace/load.h"

namespace gpudeps {

/// Something that stops the loader, whatever library it is about.
struct Fault {
  enum class Kind : uint8_t {
    not_found,
    damaged,
    /// The name leads to another library or major, a program, an archive or a folder.
    wrong_library,
    other_cpu,
    unreadable,
    noexec_mount,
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

  Kind kind = Kind::not_found;
  Stakes stakes;
  /// The file that cannot load because of it; empty if that is the program's stand-in.
  std::string needer;
  /// The library at fault. It has no name if nothing tells which library should define the missing symbols.
  Load load;
  /// The file that the loader fails on or passes over; empty if it finds none.
  std::string file;
  /// What is wrong with it, in words that go on from its name: "is built for aarch64".
  std::string problem;
  /// Those of its step.
  std::string_view reason;
  std::string first_call;
  /// A library opens it by name when it needs it.
  bool is_opened_later = false;
  Strings versions;
  std::vector<Import> symbols;
  /// The library's definition of the first symbol for the other ABI of libstdc++'s strings.
  std::string other_abi;

  bool is_a_lack() const { return kind == Kind::missing_versions || kind == Kind::missing_symbols; }
};

Fault fault_in_file(const FileFault& found, Stakes stakes);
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
