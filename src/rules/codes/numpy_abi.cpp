#include "packages/numpy_abi.h"

#include "rules/rule.h"

namespace gpudeps::numpy_abi {
namespace {

constexpr std::string_view manual =
    R"(An extension was built for NumPy 1, and NumPy 2 is installed.

It is no fault if it uses NumPy only through an old pybind11, which works.)";

/// NumPy 1 has no wheels for a later Python.
bool can_go_back(const PythonEnvironment& environment) {
  const auto takes_it = [](const Dependency& dependency) { return dependency.on.accepts("1.26.4"); };
  return Version::parse(environment.python) < Version{3, 13} && numpy_2_of(environment)->installer() != "conda" &&
         std::ranges::all_of(environment.wheels().requirements_on("numpy"), takes_it);
}

void check(Facts& facts, Findings& findings) {
  for (const Failure& failure : facts.failures) {
    if (failure.kind != FaultKind::old_numpy) continue;
    const Launch& launch = *failure.launch;
    const PythonEnvironment& environment = facts.survey.interpreter(launch.environment).environment();
    const Distribution& numpy = *numpy_2_of(environment);
    Finding finding =
        finding_for(failure, build_key(launch, launch.subject),
                    launch.title() + " was built for NumPy 1, but NumPy " + numpy.version + " is installed",
                    {{"file", failure.file}});
    finding.culprit.name.clear();
    if (can_go_back(environment)) finding.remedies = {InstallRequirement{launch.environment, {"numpy<2"}}};
    finding.remedies.emplace_back(
        Advice{"install a release of " + launch.subject + " that is built for NumPy 2, or build it again"});
    findings.add(std::move(finding));
  }
}

}  // namespace

extern const Rule rule{"numpy-abi", {Reach::always, Loss::start}, "it was built for NumPy 1", manual, check};

}  // namespace gpudeps::numpy_abi
