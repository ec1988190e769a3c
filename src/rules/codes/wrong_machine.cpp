#include "rules/rule.h"

namespace gpudeps::wrong_machine {
namespace {

constexpr std::string_view manual =
    R"(A file is built for another CPU, or is marked for a later level of x86-64 than this one has.

It is a note if the loader goes on to a good copy, or if the file lies in a cross-compiler's folder.)";

void check(Facts& facts, Findings& findings) {
  for (const Failure& failure : facts.failures) {
    if (failure.kind != FaultKind::other_cpu && failure.kind != FaultKind::cpu_level) continue;
    Finding finding = finding_for_file(facts, failure);
    const std::string name = name_of(failure.file);
    if (failure.kind == FaultKind::cpu_level) {
      finding.remedies.emplace_back(Advice{"use a build of " + name + " for this processor"});
    } else {
      finding.remedies.insert(finding.remedies.begin(),
                              {Advice{fmt::format("install the {} build of {} in {}", failure.launch->cpu.name(), name,
                                                  parent_of(failure.file))},
                               Repair{failure.file}});
    }
    findings.add(std::move(finding));
  }
}

}  // namespace

extern const Rule rule{
    "wrong-machine", {Reach::always, Loss::start}, "a library is for another processor", manual, check};

}  // namespace gpudeps::wrong_machine
