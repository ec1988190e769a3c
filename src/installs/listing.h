#pragma once

#include <functional>

#include "fs/walk.h"
#include "installs/install.h"
#include "packages/python_environment.h"

namespace gpudeps {

/// The folders of the loader's variables, cache and defaults, and of ld.so.conf.
Strings loader_folders(Host& host);

/// Those of the search's steps 2 to 7, and those in the loader's folders.
std::vector<Install> installs_on_machine(Host& host);
/// An environment's wheels, and its own if it is conda's.
std::vector<Install> installs_of(Host& host, const PythonEnvironment& environment);
std::vector<Install> installs_at_prefix(Host& host, const std::string& prefix);

struct Listing {
  std::vector<Install> installs;
  /// Those of the libraries that have no module.
  std::vector<Install> runtime_copies;
  /// The folders that were left out, with the cause.
  std::vector<Unreadable> unreadable;
};

/// At any depth. `progress` may be empty, and else gets each folder.
Listing installs_below(Host& host, const Strings& folders, const std::function<void(const std::string&)>& progress);

/// A file of this name among the libraries of `prefixes`, or of a toolkit.
std::optional<std::string> find_in_toolkits(const Host& host, const Strings& prefixes, const std::string& name);

}  // namespace gpudeps
