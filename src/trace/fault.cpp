#include "trace/fault.h"

#include "fs/paths.h"
#include "resolve/provider.h"

namespace gpudeps {

std::string in_a_few_words(const Fault& fault) {
  if (fault.kind == FaultKind::not_found) return "not found";
  if (!fault.is_a_lack()) return "it " + fault.problem;
  const std::string in = fault.file.empty() ? "" : " in " + name_of(fault.file);
  if (fault.symbols.empty()) return "finds no version " + fault.versions.front() + in;
  return "finds no " + demangled(fault.symbols.front().name) + in;
}

}  // namespace gpudeps
