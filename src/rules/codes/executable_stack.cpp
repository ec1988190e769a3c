#include "rules/rule.h"

namespace gpudeps::executable_stack {
namespace {

constexpr std::string_view manual =
    R"(A library asks for an executable stack, which glibc refuses to `dlopen` from 2.41 on.

It is a note where it loads all the same: at the start, or with an older glibc.)";

void add(Finding finding, const std::string& path, Findings& findings) {
  finding.cause = parent_of(path);
  finding.remedies = {ShellLine{"export GLIBC_TUNABLES=${GLIBC_TUNABLES:+$GLIBC_TUNABLES:}glibc.rtld.execstack=2"}};
  findings.add(std::move(finding));
}

void check(Facts& facts, Findings& findings) {
  for (const Failure& failure : facts.failures) {
    if (failure.kind != FaultKind::executable_stack) continue;
    Finding finding = finding_for_file(facts, failure);
    finding.message += ", which this glibc refuses";
    add(std::move(finding), failure.file, findings);
  }
  for (const Launch& launch : facts.launches) {
    for (const LoadedFile& file : launch.files) {
      if (!file.binary->dynamic().wants_executable_stack || is_program(*file.binary)) continue;
      add({.launch = &launch,
           .stakes = file.stakes.then(Loss::nothing),
           .message = name_of(file.path) +
                      " asks for an executable stack, which glibc 2.41 and later refuse to dlopen; it loads here",
           .details = {{"file", file.path}}},
          file.path, findings);
    }
  }
}

}  // namespace

extern const Rule rule{
    "executable-stack", {Reach::always, Loss::start}, "a library asks for an executable stack", manual, check};

}  // namespace gpudeps::executable_stack
