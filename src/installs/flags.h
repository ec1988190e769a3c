#pragma once

#include "installs/choice.h"

namespace gpudeps {

/// The arguments for one choice. A program may use those for several libraries, whose folders can hold other copies
/// of each other, so `others` are the installs that are chosen for the rest.
class FlagWriter {
 public:
  FlagWriter(Host& host, const Install& install, std::vector<Install> others);

  /// They make the compiler read the install's header, even where a toolkit holds another.
  Strings compile(const Headers& headers, const PlatformHeaders& platform) const;
  /// They make the program load the install's library.
  Strings link() const;
  /// Which of the others a program would not load if these arguments came first.
  Strings link_warnings() const;

 private:
  bool hides(const std::string& folder, const Install& install) const;
  bool needs_search_path() const;

  Host& host_;
  const Install& install_;
  std::vector<Install> others_;
};

}  // namespace gpudeps
