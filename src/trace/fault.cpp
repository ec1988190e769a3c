#include "trace/fault.h"

#include "resolve/provider.h"

namespace gpudeps {

std::string in_a_few_words(const Fault& fault) {
  using enum Fault::Kind;
  const std::string in = fault.file.empty() ? "" : " in " + name_of(fault.file);
  switch (fault.kind) {
    case not_found:
      return "not found";
    case damaged:
    case other_cpu:
    case cpu_level:
    case other_python:
      return fault.problem;
    case no_library:
      return "it is no shared library";
    case unreadable:
      return "permission denied";
    case noexec_mount:
      return "it is on a noexec mount";
    case nodlopen:
      return "it is linked with -z nodlopen";
    case executable_stack:
      return "it asks for an executable stack";
    case missing_versions:
      return "finds no version " + fault.versions.front() + in;
    case missing_symbols:
      return "finds no " + demangled(fault.symbols.front().name) + in;
  }
  return {};
}

}  // namespace gpudeps
