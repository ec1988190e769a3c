#pragma once

#include "catalog/version_request.h"
#include "installs/install.h"
#include "installs/platform.h"

namespace gpudeps {

struct InstallRequest {
  const Library* library = nullptr;
  VersionRequest version;
  /// Without it, the major of the toolkit whose headers would be used.
  std::optional<unsigned> cuda_major;
};

struct Choice {
  /// With its headers; empty if nothing fits.
  std::optional<Install> install;
  PlatformHeaders platform;
  /// Each starts with the path that was turned down.
  Strings rejections;
  Strings warnings;
};

/// The choice that the modules make in the same environment with no CMake variable set.
Choice choose(Host& host, const InstallRequest& request);

}  // namespace gpudeps
