#pragma once

#include <optional>
#include <string>
#include <vector>

#include "catalog/headers.h"
#include "loader/file_fault.h"
#include "loader/host.h"

namespace gpudeps {

/// One major of one library in one folder, with the headers of its prefix.
struct Install {
  const Library* library = nullptr;
  std::string folder;
  /// The path of its SONAME. Without that, a part that works alone, or else the archive.
  std::string file;
  /// The core comes first.
  Strings parts;
  std::optional<Headers> headers;

  /// The main file and the parts.
  Strings files() const;
};

/// The install that the SONAME of `major` leads to, without headers. Its file may be absent.
Install install_at(const Library& library, const std::string& folder, unsigned major);
/// Every install whose libraries lie in `folder`.
std::vector<Install> installs_in(Host& host, const std::string& folder);

/// Links lead to one install. Hard links do only within one site-packages: uv shares inodes between environments.
bool is_same_install(const Install& one, const Install& other);
/// Keeps the first of each, with headers if any of its repeats has them.
std::vector<Install> without_repeats(const std::vector<Install>& installs);

/// Why a file cannot serve under its name.
std::optional<FileFault> fault_of(Files& files, const std::string& path, const LibraryName& claimed, const Cpu& cpu);
std::vector<FileFault> faults_of(Files& files, const Install& install, const Cpu& cpu);

}  // namespace gpudeps
