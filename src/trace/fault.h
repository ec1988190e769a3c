#pragma once

#include "trace/load.h"

namespace gpudeps {

/// Something that stops the loader, whatever library it is about.
struct Fault : FileFault {
  Stakes stakes;
  /// The file that cannot load because of it; empty if that is the program's stand-in.
  std::string needer;
  /// The library at fault. It has no name if nothing tells which library should define the missing symbols.
  Load load;
  /// Those of its step.
  std::string_view reason;
  std::string first_call;
  /// A library opens it by name when it needs it.
  bool is_opened_later = false;
  Strings versions;
  std::vector<Import> symbols;
  /// The library's definition of the first symbol for the other ABI of libstdc++'s strings.
  std::string other_abi;

  bool is_a_lack() const { return kind == FaultKind::missing_versions || kind == FaultKind::missing_symbols; }
  void blame(const FileFault& cause) { static_cast<FileFault&>(*this) = cause; }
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
