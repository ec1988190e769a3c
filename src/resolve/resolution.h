#pragma once

#include <string>
#include <vector>

#include "loader/process.h"

/// Whether what a process has found will also link, by glibc's rules under RTLD_NOW. Objects and requests are named by
/// their places in the process.
namespace gpudeps {

/// A file that the loader comes to, and fails on.
struct Refusal : FileFault {
  /// The first that led to it. The program has none.
  std::optional<size_t> request;
};

/// A symbol version that `object` needs and `provider` does not define.
struct MissingVersion {
  size_t object;
  size_t provider;
  std::string name;
};

/// The imports of one object that nothing in its scope defines.
struct MissingSymbols {
  size_t object;
  std::vector<const Import*> imports;
};

/// One fault is not repeated as another: the symbols of a missing version, or those that an absent or damaged file may
/// hold, are not missing symbols.
struct Resolution {
  /// The requests for which the loader finds no file.
  std::vector<size_t> not_found;
  std::vector<Refusal> refusals;
  std::vector<MissingVersion> missing_versions;
  std::vector<MissingSymbols> missing_symbols;

  bool succeeds() const {
    return not_found.empty() && refusals.empty() && missing_versions.empty() && missing_symbols.empty();
  }
};

/// A library that is taken as present where it is not found, such as one that only the target machine has.
struct AssumedLibrary {
  std::string_view name;
  bool (*defines)(std::string_view symbol);
};

/// Resolves all that came into the process since `mark`.
Resolution resolve(const Process& process, Process::Mark mark, std::span<const AssumedLibrary> assumed = {});

/// Whether glibc would refuse `object` the executable stack that it asks for.
bool refuses_stack(const Process& process, const Object& object);

}  // namespace gpudeps
