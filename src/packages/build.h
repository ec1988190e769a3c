#pragma once

#include "packages/installed_package.h"

namespace gpudeps {

/// What a package or a program is built for.
struct Build {
  /// Nothing if that cannot be told.
  std::optional<Platform> platform;
  /// Of CUDA or HIP, if the package says.
  std::optional<Version> version;
};

/// By the first sign in the package's file that fits.
Build declared_build(const InstalledPackages& packages, const InstalledPackage& package);

/// The literal that a module assigns to `name`, or that follows it as a key or in a pair, without its quotes. Empty for
/// None and False, and where there is none.
std::string setting_in(std::string_view source, const std::string& name);

}  // namespace gpudeps
