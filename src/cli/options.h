#pragma once

#include <optional>
#include <string>

#include "util/text.h"

namespace gpudeps {

/// The command line, not yet checked against the machine.
struct Options {
  std::string command;
  /// The command's positional arguments.
  Strings operands;
  bool json = false;
  /// Set if help was asked for.
  std::string help;
  bool version = false;

  std::optional<unsigned> cuda;
  bool all = false;
  bool cflags = false;
  bool libs = false;
  std::optional<unsigned> pid;
  bool tree = false;
  bool verbose = false;
  Strings ignored;
  Strings gpus;
  std::optional<std::string> driver;
  std::optional<std::string> root;
  Strings variables;
  bool strict = false;
  std::optional<std::string> expect;
  std::optional<std::string> html;
};

/// Throws InputError, which names the bad argument.
Options parse_options(const Strings& arguments);

}  // namespace gpudeps
