#pragma once

#include <optional>
#include <string>
#include <vector>

#include "installs/install.h"
#include "report/load_tree.h"
#include "rules/verdict.h"

/// What each command has to say, before it becomes text or JSON.
namespace gpudeps {

struct ListAnswer {
  struct Entry {
    Install install;
    Release release;
    std::string origin;
    /// A build in this environment would get it.
    bool chosen = false;
    Strings problems;
    /// A program with no search path of its own would load it.
    bool loads = false;
    std::optional<Version> mixed_with;
  };
  std::string host;
  std::string driver;
  std::vector<Entry> installs;
  /// Of the libraries that have no module. The terminal gets them only with --all.
  std::vector<Entry> runtime_copies;
  std::vector<Plugin> plugins;
  /// What was found but is no install, and what could not be searched.
  Strings problems;
  /// Why a copy is the chosen one, where that may surprise.
  Strings reasons;
  /// Those that were named; none for the whole machine.
  Strings folders;
};

struct InspectAnswer {
  std::string path;
  std::optional<Cpu> cpu;
  Identity identity;
  Release release;
  DeviceCode code;
  std::string problem;
};

struct Diagnosis {
  /// They point into `findings`.
  std::vector<Verdict> verdicts;
  std::vector<Finding> findings;
  /// As a sentence.
  std::string examined;
  bool is_verbose = false;
};

struct WhyAnswer {
  /// The three things that people confuse.
  struct Releases {
    BuiltWith built;
    Strings installed;
    Strings will_load;
  };
  const Launch& launch;
  Diagnosis diagnosis;
  /// Only if it is asked for.
  std::optional<LoadTree> tree;
  /// The release of each hidden copy, by path.
  std::map<std::string, std::optional<Version>> hidden_versions;
  std::vector<Releases> releases;
};

}  // namespace gpudeps
