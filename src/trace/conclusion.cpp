#include "trace/conclusion.h"

#include "trace/labels.h"

namespace gpudeps {
namespace {

DriverFile describe_driver(Files& files, const std::string& path) {
  const Identity& identity = files.at(path)->identity();
  DriverFile file{path, identity.is_stub, Driver::of_libcuda(path), identity.kernel_branches};
  if (!file.release && identity.version) file.release = Driver::parse(identity.version->text(), path);
  file.is_forward_compatible = has(parent_of(real_path(path)), "compat");
  return file;
}

void describe_drivers(Launch& launch, Files& files) {
  for (const Load& load : launch.stack) {
    if (!is_driver(load.library) || load.via == Via::process) continue;
    DriverLoad& driver = launch.drivers.emplace_back(DriverLoad{load});
    if (!load.path.empty()) driver.file = describe_driver(files, load.path);
    for (const Candidate& copy : load.hidden) {
      const Binary& file = *files.at(copy.path);
      if (file.state() == Binary::State::loadable && file.cpu() == launch.cpu) {
        driver.hidden.push_back(describe_driver(files, copy.path));
      }
    }
  }
}

/// By the code in its own files, and else by the libraries that they ask for.
std::optional<Platform> platform_by_files(const Launch& launch) {
  bool has_own_files = false;
  for (const LoadedFile& file : launch.files) {
    if (!file.borrowed_from.empty() || parse_library_name(file.path)) continue;
    has_own_files = true;
    if (file.binary->device_sections().has_hip) return Platform::rocm;
    if (file.binary->device_sections().has_cuda) return Platform::cuda;
  }
  const Package* known = launch.package.known;
  for (const Load& load : launch.stack) {
    // A known package names what its builds for any GPU would open, whichever build this is.
    const bool is_only_named =
        load.needed_by.empty() && (known != nullptr || !load.stakes.is_sure() || load.path.empty());
    if (!load.is_borrowed && !is_only_named) return is_for_cuda(*load.library) ? Platform::cuda : Platform::rocm;
  }
  return known != nullptr && !known->offers.empty() && has_own_files ? std::optional(Platform::cpu) : std::nullopt;
}

}  // namespace

void conclude(Launch& launch, Files& files) {
  describe_drivers(launch, files);
  if (!launch.build.platform) launch.build.platform = platform_by_files(launch);
}

}  // namespace gpudeps
