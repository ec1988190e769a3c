#include "rules/rule.h"

namespace gpudeps::wrong_library {
namespace {

constexpr std::string_view manual =
    R"(Another library or major, a program, a folder or a FIFO has the library's name. It is also given for
a library that is linked with `-z nodlopen` and opened with `dlopen`, and for a module that an import needs and that
exists only for another Python.

A copy in place of a link is no fault.)";

void check(Facts& facts, Findings& findings) {
  using enum FaultKind;
  for (const Failure& failure : facts.failures) {
    if (failure.kind != wrong_library && failure.kind != nodlopen && failure.kind != other_python) continue;
    Finding finding = finding_for_file(facts, failure);
    finding.remedies.insert(finding.remedies.begin(), Repair{failure.file});
    if (failure.kind == nodlopen) {
      finding.message += ", so the loader refuses to open it with dlopen";
      finding.remedies = {Preload{{failure.file}}};
    } else if (failure.kind == other_python) {
      finding.cause = build_key(*failure.launch, failure.launch->subject);
      finding.remedies = {Advice{"build or install its package again with this environment's Python"},
                          Repair{failure.file}};
      finding.brief = "it is built for another Python";
    }
    findings.add(std::move(finding));
  }
}

}  // namespace

extern const Rule rule{
    "wrong-library", {Reach::always, Loss::start}, "a library is not what its name says", manual, check};

}  // namespace gpudeps::wrong_library
