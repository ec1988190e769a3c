// Symbols of any library that nothing in a file's scope defines.
#include <fmt/format.h>

#include "resolve/provider.h"
#include "rules/checks.h"
#include "trace/faults.h"

namespace gpudeps {
namespace {

std::string abi_advice(const Fault& fault) {
  return fmt::format("build {} again with -D_GLIBCXX_USE_CXX11_ABI={}", name_of(fault.needer),
                     has(fault.other_abi, "cxx11") ? 1 : 0);
}

void blame_nothing(const Fault& fault, Finding& finding) {
  finding.cause = fault.symbols.front().name;
  finding.message =
      fmt::format("{} needs {}, which nothing that loads with it defines", fault.needer, some_symbols(fault.symbols));
  finding.remedies = {
      Advice{is_python_api(fault.symbols.front().name)
                 ? "install a build of " + name_of(fault.needer) + " for this Python"
                 : "link " + name_of(fault.needer) + " again, with the library or source file that defines it"}};
}

/// The framework is what the user chose, so it is the extension that has to change.
void blame_extension(const Launch& launch, const Fault& fault, Finding& finding) {
  finding.cause = launch.environment + " " + launch.subject;
  finding.message = launch.broken_pin
                        ? in_words(*launch.broken_pin)
                        : fmt::format("{} was not built for the {} that is installed", launch.subject, fault.framework);
  // The same release in the other ABI may be just what an installer would fetch again.
  if (fault.other_abi.empty() || launch.broken_pin) finding.remedies = {MatchFramework{fault.needer, fault.file}};
  finding.remedies.emplace_back(Advice{fault.other_abi.empty()
                                           ? fmt::format("build {} again with {}", launch.subject, fault.framework)
                                           : abi_advice(fault)});
}

void blame_library(const Launch& launch, const Fault& fault, Finding& finding) {
  const Load& load = fault.load;
  finding.cause = fault.real_file;
  const std::string library =
      load.library != nullptr ? title_of(*load.library, load.version) + " in " + parent_of(fault.file) : fault.file;
  finding.message =
      fmt::format("{} needs {}, which {} does not have", fault.needer, some_symbols(fault.symbols), library);
  if (!fault.better_copy.empty()) {
    finding.details.push_back({"has it", fault.better_copy, "", ""});
    finding.remedies.emplace_back(UseCopy{fault.better_copy, load, &launch});
  }
  if (!fault.other_abi.empty()) {
    finding.remedies.emplace_back(Advice{abi_advice(fault)});
  } else if (parent_of(fault.needer) == parent_of(fault.file) && load.library == nullptr &&
             !launch.environment.empty()) {
    finding.remedies.emplace_back(Repair{fault.file});
  } else {
    finding.remedies.emplace_back(Upgrade{fault.file, load.library, std::nullopt});
  }
}

/// The parts of two releases of a primary library lack each other's symbols, and are told as a mix.
bool is_part_of_a_mix(const Launch& launch, const Fault& fault) {
  const auto needer = parse_library_name(fault.needer);
  return needer && needer->library->is_primary && needer->library == fault.load.library &&
         std::ranges::count(launch.mixes, needer->library, &Mix::library) != 0;
}

}  // namespace

std::string some_symbols(const std::vector<Import>& symbols) {
  const std::string first = demangled(symbols.front().name);
  return symbols.size() == 1 ? first : fmt::format("{}, and {} more", first, symbols.size() - 1);
}

std::string in_words(const BrokenPin& pin) {
  return fmt::format("{} was built for {} {}, but {} {} is installed", pin.package, pin.framework, pin.pinned,
                     pin.framework, pin.installed);
}

void check_missing_symbols(const Launch& launch, Findings& findings) {
  for (const Fault& fault : launch.faults) {
    if (fault.kind != Fault::Kind::missing_symbols || fault.concerns_a_primary || fault.need == Need::doubtful)
      continue;
    if (is_part_of_a_mix(launch, fault)) continue;
    Finding finding{"missing-symbol", Severity::error};
    finding.details = {{"needs", "", "", some_symbols(fault.symbols)}, {"needed by", fault.needer, "", ""}};
    if (fault.file.empty()) {
      blame_nothing(fault, finding);
    } else {
      finding.details.push_back(loads_detail(fault.load));
      (fault.framework.empty() || !fault.better_copy.empty() ? blame_library : blame_extension)(launch, fault, finding);
    }
    if (!fault.other_abi.empty()) {
      finding.message += "; the function is there, but for the other C++ string ABI";
      finding.details.push_back({"has", "", "", demangled(fault.other_abi)});
    }
    findings.add(std::move(finding));
  }
}

}  // namespace gpudeps
