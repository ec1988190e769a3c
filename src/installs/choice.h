#pragma once

#include "installs/install.h"
#include "installs/platform.h"

namespace gpudeps {

/// A version request as find_package takes it: 2.18, 9...9.5 or 9...<10.
class VersionRequest {
 public:
  static std::optional<VersionRequest> parse(std::string_view text);
  bool allows(const Version& version) const;
  const std::string& text() const { return text_; }

 private:
  std::string text_;
  std::optional<Version> lowest_;
  std::optional<Version> highest_;
  bool highest_is_excluded_ = false;
};

struct Wish {
  const Library* library = nullptr;
  VersionRequest version;
  /// Without it, the major of the toolkit whose headers would be used.
  std::optional<unsigned> cuda_major;
};

struct Choice {
  /// With its headers; empty if nothing fits.
  std::optional<Install> install;
  Platform platform;
  /// Each starts with the path that was turned down.
  Strings rejections;
  Strings warnings;
};

/// The choice that the modules make in the same environment with no CMake variable set.
Choice choose(Host& host, const Wish& wish);

}  // namespace gpudeps
