#include "rules/rule.h"

namespace gpudeps::static_program {
namespace {

constexpr std::string_view manual =
    R"(The loader has no part in this program. Its GPU code and its CUDA runtime are still judged.)";

void check(Facts& facts, Findings& findings) {
  for (const Launch& launch : facts.launches) {
    if (launch.kind != Launch::Kind::static_program) continue;
    std::string message = launch.subject + " is linked statically, so the loader opens nothing for it";
    for (const Embedded& copy : launch.embedded) message += "; it carries " + title_of(*copy.library, copy.version);
    findings.add({&launch, {}, launch.subject, message});
  }
}

}  // namespace

extern const Rule rule{"static-program", {Reach::always, Loss::nothing}, "", manual, check};

}  // namespace gpudeps::static_program
