// The copy of NVIDIA's driver library that will load.
#include <fmt/format.h>

#include "rules/checks.h"

namespace gpudeps {
namespace {

Remedies other_driver(const Launch& launch, const DriverLoad& driver,
                      const std::function<bool(const DriverFile&)>& fits, Finding& finding) {
  Remedies remedies;
  if (const auto better = std::ranges::find_if(driver.hidden, fits); better != driver.hidden.end()) {
    finding.details.push_back({"hides", better->path, better->release ? better->release->text : "", ""});
    remedies.emplace_back(UseCopy{better->path, driver.load, &launch});
  }
  remedies.emplace_back(DropEntries{{driver.load.path}});
  return remedies;
}

void check_stub(const Launch& launch, const DriverLoad& driver, Findings& findings) {
  const Load& load = driver.load;
  Finding finding{
      "stub-driver",
      Severity::error,
      load.path,
      fmt::format("the {} that will load is a stub for linking, so every call to the driver will fail", load.name),
      {loads_detail(load)}};
  finding.remedies = other_driver(launch, driver, [](const DriverFile& file) { return !file.is_stub; }, finding);
  const bool is_linked_in = load.via == Via::rpath || load.via == Via::runpath;
  finding.remedies.emplace_back(Advice{
      is_linked_in
          ? fmt::format("link again without {} on the RPATH; -L and -rpath-link serve the linker", parent_of(load.path))
          : fmt::format("remove {} where the program runs, then run ldconfig; only the linker needs it", load.path)});
  findings.add(std::move(finding));
}

/// The library and the kernel module are of one release, but for cuda-compat, which serves certain older modules.
bool works_with(const DriverFile& file, const Driver& kernel) {
  if (!file.release) return true;
  const auto own = Version::parse(file.release->text);
  const auto kernels = Version::parse(kernel.text);
  if (!own || !kernels || own->first(kernels->size()) == kernels) return true;
  if (own < kernels || !file.is_forward_compatible) return false;
  return file.kernel_branches.empty() || contains(file.kernel_branches, kernel.branch);
}

void check_release(const Launch& launch, const DriverLoad& driver, const Driver& kernel, Findings& findings) {
  if (works_with(*driver.file, kernel)) return;
  const std::string& own = driver.file->release->text;
  Finding finding{
      "driver-mismatch",
      Severity::error,
      driver.load.path,
      fmt::format("the {} that will load is of driver {}, which cannot work with the kernel's driver {}",
                  driver.load.name, own, kernel.text),
      {{"loads", driver.load.path, own, loads_detail(driver.load).remark}, {"kernel", "", kernel.text, ""}}};
  const auto fits = [&](const DriverFile& file) { return file.release && works_with(file, kernel); };
  finding.remedies = other_driver(launch, driver, fits, finding);
  finding.remedies.emplace_back(
      Advice{driver.file->is_forward_compatible
                 ? fmt::format("take {} off the loader's path, then run ldconfig", parent_of(driver.load.path))
                 : fmt::format("reboot if the driver was just upgraded; otherwise install the libraries of driver {}",
                               kernel.text)});
  findings.add(std::move(finding));
}

void check_absence(const Launch& launch, const Load& load, Hardware& local, Findings& findings) {
  if (load.needed_by.empty() || load.need != Need::required || load.met_a_bad_file()) return;
  const bool has_gpu = !local.nvidia_gpus().empty();
  if (!has_gpu && !launch.environment.empty()) return;
  findings.add({"not-installed",
                has_gpu ? Severity::error : Severity::note,
                "driver",
                fmt::format("{} needs {}, which comes with NVIDIA's driver; {}", load.needed_by, load.name,
                            has_gpu ? "this machine has a GPU, but the loader will not find it"
                                    : "this machine has neither that nor a GPU, so it cannot load here"),
                {{"needed by", load.needed_by, "", ""}},
                {Advice{"install NVIDIA's driver, or start the container with the host's: --gpus all, or --nv"}}});
}

}  // namespace

void check_driver_library(const Launch& launch, const Target& target, Hardware& local, Findings& findings) {
  for (const DriverLoad& driver : launch.drivers) {
    if (!driver.file) {
      check_absence(launch, driver.load, local, findings);
    } else if (driver.file->is_stub) {
      check_stub(launch, driver, findings);
    } else if (driver.file->release && driver.load.part.empty()) {
      // Another machine brings its own library, so only cuda-compat, which travels with the image, is held against it.
      if (target.driver && !driver.file->is_forward_compatible) continue;
      if (const auto kernel = target.driver ? target.driver : local.kernel_driver()) {
        check_release(launch, driver, *kernel, findings);
      }
    }
  }
}

}  // namespace gpudeps
