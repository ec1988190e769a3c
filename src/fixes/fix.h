#pragma once

#include "target/machine.h"

namespace gpudeps {

/// One line for a POSIX shell with every path quoted, or words where no command will do. Empty if it does not apply.
struct Fix {
  std::string text;
  bool is_command = false;
};

Fix command(std::string line);
Fix command(const Strings& words);
Fix advice(std::string text);

/// Both in turn. An empty one is left out, and if either is advice, so is the whole.
Fix then(const Fix& first, const Fix& second);
/// A command that the user cannot just paste, as advice that starts with `condition`.
Fix only(const std::string& condition, const Fix& fix);
/// `fix`, or advice if its program is not on PATH.
Fix with_program(const Machine& machine, const std::string& program, const Fix& fix);
/// `fix`, or advice if this user cannot change `folder`.
Fix writing_to(const std::string& folder, const Fix& fix);
/// Runs `words` with sudo where that is needed and installed.
Fix as_root(const Machine& machine, Strings words);

}  // namespace gpudeps
