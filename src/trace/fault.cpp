#include "trace/fault.h"

#include "fs/paths.h"
#include "resolve/provider.h"

namespace gpudeps {

Fault fault_in_file(const FileFault& found, Stakes stakes) {
  constexpr std::array kinds{Fault::Kind::damaged, Fault::Kind::wrong_library, Fault::Kind::other_cpu};
  return {
      .kind = kinds.at(static_cast<size_t>(found.kind)), .stakes = stakes, .file = found.path, .problem = found.text};
}

std::string in_a_few_words(const Fault& fault) {
  if (fault.kind == Fault::Kind::not_found) return "not found";
  if (!fault.is_a_lack()) return "it " + fault.problem;
  const std::string in = fault.file.empty() ? "" : " in " + name_of(fault.file);
  if (fault.symbols.empty()) return "finds no version " + fault.versions.front() + in;
  return "finds no " + demangled(fault.symbols.front().name) + in;
}

}  // namespace gpudeps
