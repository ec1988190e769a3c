#include "rules/rule.h"

namespace gpudeps::stub_driver {
namespace {

constexpr std::string_view manual =
    R"(The `libcuda.so.1` or `libnvidia-ml.so.1` that will load is a toolkit's stub for linking.

It is no fault if the stub has only the name `libcuda.so`, or if the driver comes first.)";

void check(Facts& facts, Findings& findings) {
  for (const Launch& launch : facts.launches) {
    for (const DriverLoad& driver : launch.drivers) {
      if (!driver.file || !driver.file->is_stub) continue;
      const Load& load = driver.load;
      Finding finding = finding_for_driver(facts, launch, driver, [](const DriverFile& file) { return !file.is_stub; });
      finding.message =
          fmt::format("the {} that will load is a stub for linking, so every call to the driver will fail", load.name);
      const bool is_linked_in = load.via == Via::rpath || load.via == Via::runpath;
      finding.remedies.emplace_back(Advice{
          is_linked_in ? fmt::format("link again without {} on the RPATH; -L and -rpath-link serve the linker",
                                     parent_of(load.path))
                       : fmt::format("remove {} where the program runs, then run ldconfig; only the linker needs it",
                                     load.path)});
      findings.add(std::move(finding));
    }
  }
}

}  // namespace

extern const Rule rule{"stub-driver", {Reach::always, Loss::call}, "the driver that loads is a stub", manual, check};

}  // namespace gpudeps::stub_driver
