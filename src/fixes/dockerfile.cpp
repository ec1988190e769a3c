#include "fixes/dockerfile.h"

namespace gpudeps {
namespace {

/// What lies between the `&&` of a fix, whose words are in single quotes or none.
Strings commands_in(std::string_view line) {
  Strings commands(1);
  for (bool is_quoted = false; !line.empty();) {
    const bool is_joint = !is_quoted && line.starts_with(" && ");
    size_t length = !is_quoted && line.starts_with('\\') ? 2 : 1;
    if (line.starts_with('\'')) is_quoted = !is_quoted;
    if (is_joint) {
      commands.emplace_back();
      length = 4;
    } else {
      commands.back() += line.substr(0, length);
    }
    line.remove_prefix(std::min(length, line.size()));
  }
  return commands;
}

Strings instructions_for(const std::string& fix) {
  Strings lines;
  for (const std::string& command : commands_in(fix)) {
    const std::string rest = command.substr(command.find(' ') + 1);
    if (command.starts_with("unset ") && !rest.starts_with("LD_")) {
      // A Dockerfile can only empty a variable, and only the loader takes that for unset.
      lines.push_back("# remove the ENV that sets " + rest);
    } else if (command.starts_with("export ") || command.starts_with("unset ")) {
      // ENV runs no command, so it cannot spell a control character.
      if (has(rest, "\"$(printf ")) return {};
      lines.push_back("ENV " + rest + (command.starts_with("unset ") ? "=" : ""));
    } else if (!lines.empty() && lines.back().starts_with("RUN ")) {
      lines.back() += " && " + command;
    } else {
      lines.push_back("RUN " + command);
    }
  }
  return lines;
}

}  // namespace

void add_dockerfile_lines(std::vector<Finding>& findings) {
  for (Finding& finding : findings) {
    if (!finding.fix.empty() && !finding.fix.starts_with('#')) finding.dockerfile = instructions_for(finding.fix);
  }
}

}  // namespace gpudeps
