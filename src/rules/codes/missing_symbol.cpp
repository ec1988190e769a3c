#include "resolve/provider.h"
#include "rules/rule.h"

namespace gpudeps::missing_symbol {
namespace {

constexpr std::string_view manual =
    R"(A file imports a symbol that nothing in its scope defines. C++ names are demangled, and the message
says when the other string ABI would match. For an extension of a framework, it names the release that it was built
for and the one that is installed.

It is no fault if the import is weak, or another file of its package defines it. It is a note if a plugin counts on
the program that opens it.)";

std::string abi_advice(const Failure& failure) {
  return fmt::format("build {} again with -D_GLIBCXX_USE_CXX11_ABI={}", name_of(failure.needer),
                     has(failure.other_abi, "cxx11") ? 1 : 0);
}

void blame_nothing(const Failure& failure, Finding& finding) {
  const std::string& symbol = failure.symbols.front().name;
  const std::string needer = name_of(failure.needer);
  finding.cause = symbol;
  finding.message =
      fmt::format("{} needs {}, which nothing that loads with it defines", needer, some_symbols(failure.symbols));
  const auto* library =
      std::ranges::find_if(libraries, [&](const Library& one) { return is_function_of(one, symbol); });
  std::string advice = "link " + needer + " again, with the library or source file that defines it";
  if (is_python_api(symbol)) advice = "install a build of " + needer + " for this Python";
  if (library != libraries.end())
    advice = fmt::format("link {} with {}: gpudeps flags {} --libs", needer, library->title, library->name);
  finding.remedies = {Advice{advice}};
}

/// The framework is what the user chose, so it is the extension that has to change.
void blame_extension(const Failure& failure, Finding& finding) {
  const Launch& launch = *failure.launch;
  finding.cause = build_key(launch, launch.subject);
  finding.culprit = {"", {finding.cause}};
  finding.message = failure.broken_pin;
  if (finding.message.empty())
    finding.message = fmt::format("{} was not built for the {} that is installed", launch.title(), failure.framework);
  finding.brief = "it was not built for " + failure.framework;
  // The same release in the other ABI may be just what an installer would fetch again.
  if (failure.other_abi.empty() || !failure.broken_pin.empty())
    finding.remedies = {MatchFramework{failure.needer, failure.file}};
  finding.remedies.emplace_back(Advice{failure.other_abi.empty()
                                           ? fmt::format("build {} again with {}", launch.subject, failure.framework)
                                           : abi_advice(failure)});
}

void blame_library(Facts& facts, const Failure& failure, Finding& finding) {
  const Launch& launch = *failure.launch;
  const Load& load = failure.load;
  finding.cause = failure.culprit.keys.front();
  const std::string library = load.library != nullptr ? title_of(*load.library, load.version) : name_of(failure.file);
  finding.message = fmt::format("{} needs {}, which {} in {} does not have", name_of(failure.needer),
                                some_symbols(failure.symbols), library, parent_of(failure.file));
  finding.brief = library + " lacks a symbol";
  if (!failure.other_abi.empty()) {
    finding.remedies = {Advice{abi_advice(failure)}};
  } else if (parent_of(failure.needer) == parent_of(failure.file) && load.library == nullptr &&
             !launch.environment.empty()) {
    finding.remedies = {Repair{failure.file}};
  } else {
    finding.remedies = {upgrade_of(launch, load)};
  }
  offer_copy(facts, load, failure.better_copy, "has it", finding);
}

void check(Facts& facts, Findings& findings) {
  for (const Failure& failure : facts.failures) {
    if (failure.kind != FaultKind::missing_symbols) continue;
    Finding finding =
        finding_for(failure, "", "", {{"needs", "", "", some_symbols(failure.symbols)}, {"needed by", failure.needer}});
    if (!failure.file.empty()) finding.details.push_back(loads_detail(failure.load));
    if (failure.file.empty()) {
      blame_nothing(failure, finding);
    } else if (!failure.framework.empty() && failure.better_copy.empty()) {
      blame_extension(failure, finding);
    } else {
      blame_library(facts, failure, finding);
    }
    if (!failure.other_abi.empty()) {
      finding.message += "; the function is there, but for the other C++ string ABI";
      finding.details.push_back({"has", "", "", demangled(failure.other_abi)});
    }
    findings.add(std::move(finding));
  }
}

}  // namespace

extern const Rule rule{"missing-symbol", {Reach::always, Loss::start}, "a library lacks a symbol", manual, check};

}  // namespace gpudeps::missing_symbol
