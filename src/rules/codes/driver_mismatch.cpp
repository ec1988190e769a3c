#include "rules/rule.h"

namespace gpudeps::driver_mismatch {
namespace {

constexpr std::string_view manual =
    R"(The `libcuda.so.1` that will load cannot work with the kernel's driver, as with a stale cuda-compat
or an upgrade without a reboot.

It is no fault if it is a newer cuda-compat that supports the kernel's branch, unless the GPU is a GeForce.)";

/// The library and the kernel module are of one release, but for cuda-compat, which serves certain older modules.
bool works_with(const DriverFile& file, const Driver& kernel, bool is_geforce) {
  if (!file.release) return true;
  const auto own = Version::parse(file.release->text);
  const auto kernels = Version::parse(kernel.text);
  if (!own || !kernels || own->first(kernels->size()) == kernels) return true;
  if (own < kernels || !file.is_forward_compatible || is_geforce) return false;
  return file.kernel_branches.empty() || contains(file.kernel_branches, kernel.branch);
}

void check_release(Facts& facts, const Launch& launch, const DriverLoad& driver, const Driver& kernel,
                   Findings& findings) {
  const std::vector<NvidiaCard> cards = nvidia_cards(facts.host.machine);
  const bool is_geforce = !facts.target.is_described() && !cards.empty() &&
                          std::ranges::all_of(cards, [](const NvidiaCard& card) { return has(card.model, "GeForce"); });
  if (works_with(*driver.file, kernel, is_geforce)) return;
  const auto fits = [&](const DriverFile& file) { return file.release && works_with(file, kernel, is_geforce); };
  Finding finding = finding_for_driver(facts, launch, driver, fits);
  finding.message = fmt::format("the {} that will load is of driver {}, which cannot work with the kernel's driver {}",
                                driver.load.name, driver.file->release->text, kernel.text);
  if (works_with(*driver.file, kernel, false))
    finding.message += ": cuda-compat does not support the " + cards[0].model;
  finding.details.push_back({"kernel", "", kernel.text});
  finding.remedies.emplace_back(
      Advice{driver.file->is_forward_compatible
                 ? fmt::format("take {} off the loader's path, then run ldconfig", parent_of(driver.load.path))
                 : fmt::format("reboot if the driver was just upgraded; otherwise install the libraries of driver {}",
                               kernel.text)});
  findings.add(std::move(finding));
}

void check(Facts& facts, Findings& findings) {
  const auto& named = facts.target.named_driver();
  for (const Launch& launch : facts.launches) {
    for (const DriverLoad& driver : launch.drivers) {
      if (!driver.file || !driver.file->release || !driver.load.part.empty()) continue;
      // Another machine brings its own library, so only cuda-compat, which travels with the image, is held against it.
      if (named && !driver.file->is_forward_compatible) continue;
      if (const auto kernel = named ? named : facts.target.local.kernel_driver())
        check_release(facts, launch, driver, *kernel, findings);
    }
  }
}

}  // namespace

extern const Rule rule{
    "driver-mismatch", {Reach::always, Loss::call}, "the driver's library does not fit the kernel's", manual, check};

}  // namespace gpudeps::driver_mismatch
