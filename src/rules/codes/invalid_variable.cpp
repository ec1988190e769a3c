#include "rules/rule.h"

namespace gpudeps::invalid_variable {
namespace {

constexpr std::string_view manual =
    R"(`HSA_OVERRIDE_GFX_VERSION` is not three numbers, so the ROCm runtime finds no GPU. A value of another
generation than the GPU's is a note, and makes the verdict unknown.

It is no fault if the machine has no AMD GPU, or if `--gpu` describes another one.)";

void check(Facts& facts, Findings& findings) {
  for (const Launch& launch : facts.launches) {
    if (!launch.is_for(false) || facts.target.gpus(false).empty()) continue;
    if (!facts.target.is_described() && std::ranges::all_of(facts.target.local.devices(false), &Device::is_disguised)) {
      const std::string message = "HSA_OVERRIDE_GFX_VERSION names another generation of GPU, which can hang this one";
      findings.add({.launch = &launch,
                    .stakes = {Reach::unknown},
                    .message = message,
                    .remedies = {ShellLine{"unset HSA_OVERRIDE_GFX_VERSION"}},
                    .brief = message});
    }
    for (const std::string& variable : facts.target.local.invalid_variables()) {
      const std::string value = facts.host.machine.get(variable);
      const auto numbers = Version::parse(trim(value));
      const bool lacks_only_the_last = numbers && numbers->size() == 2 && (*numbers)[0] <= 63 && (*numbers)[1] <= 255;
      findings.add({.launch = &launch,
                    .cause = variable,
                    .message = fmt::format(
                        "{} is '{}', but the ROCm runtime finds no GPU unless that is three numbers, such as 11.0.0",
                        variable, value),
                    .remedies = {lacks_only_the_last ? Remedy(SetVariable{variable, numbers->text() + ".0"})
                                                     : ShellLine{"unset " + variable}}});
    }
  }
}

}  // namespace

extern const Rule rule{
    "invalid-variable", {Reach::always, Loss::call}, "a variable stops the ROCm runtime", manual, check};

}  // namespace gpudeps::invalid_variable
