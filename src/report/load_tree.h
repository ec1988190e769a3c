#pragma once

#include "trace/launch.h"

namespace gpudeps {

/// A file, and what it brings into the process. Each file is shown once, under the first that asks for it.
struct LoadTree {
  /// The name that was asked for. At the root it is the launch's subject.
  std::string name;
  /// Empty if the loader finds no file.
  std::string path;
  /// Why it is this file.
  std::optional<Via> via;
  /// It is opened with dlopen, not through a NEEDED entry.
  bool opened = false;
  /// Null if the catalog does not know it.
  const Library* library = nullptr;
  std::optional<Version> version;
  /// What stops the load here, in a few words; empty if nothing does.
  std::string fault;
  std::vector<LoadTree> children;
};

/// The branches that lead to a library of the catalog or to a fault.
LoadTree load_tree(const Launch& launch);

}  // namespace gpudeps
