#include "fixes/fix.h"

#include "fs/paths.h"
#include "util/quoting.h"

namespace gpudeps {

Fix command(std::string line) { return {std::move(line), true}; }
Fix command(const Strings& words) { return {shell_words(words), true}; }
Fix advice(std::string text) { return {std::move(text), false}; }

Fix then(const Fix& first, const Fix& second) {
  if (first.text.empty()) return second;
  if (second.text.empty()) return first;
  if (first.is_command && second.is_command) return command(first.text + " && " + second.text);
  return advice((first.is_command ? "run " : "") + first.text + (second.is_command ? "; then run: " : "; then ") +
                second.text);
}

Fix only(const std::string& condition, const Fix& fix) {
  return fix.is_command ? advice(condition + ", run: " + fix.text) : fix;
}

Fix with_program(const Machine& machine, const std::string& program, const Fix& fix) {
  return machine.find_program(program) ? fix : only("once " + program + " is on PATH", fix);
}

Fix writing_to(const std::string& folder, const Fix& fix) {
  return !is_present(folder) || may_write(folder) ? fix : only("as a user who may write to " + folder, fix);
}

Fix as_root(const Machine& machine, Strings words) {
  if (machine.is_root) return command(words);
  if (!machine.find_program("sudo")) return only("as root", command(words));
  words.insert(words.begin(), "sudo");
  return command(words);
}

}  // namespace gpudeps
