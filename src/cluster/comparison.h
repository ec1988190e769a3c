#pragma once

#include "cluster/roster.h"

namespace gpudeps {

/// A cluster's nodes in groups, each held against what most of them have. It points into the cluster.
/// Every list of hosts is in the order of `sort_hosts`.
struct Comparison {
  struct Group {
    /// What its nodes have of the subjects in which they differ from the usual.
    Setup differences;
    /// The errors and warnings that its nodes reported.
    std::set<const ReportedFinding*> faults;
    Strings hosts;

    bool is_odd() const { return !differences.empty() || !faults.empty(); }
  };

  Comparison(const Cluster& cluster, const Roster& roster);

  /// The hosts as Slurm names them: as a host list, and without their domain where that is safe.
  std::string list_of(Strings hosts) const;
  /// The same for a sentence, which a scattered list would drown.
  std::string brief_list_of(const Strings& hosts) const;
  /// The name that `list_of` has for a host.
  std::string name_of(const std::string& host) const;

  size_t node_count = 0;
  Setup usual;
  /// A node that has it. There is none only if reports cover sets of subjects of which neither holds the other.
  std::string usual_host;
  /// As many nodes have something else, so the first host's name decided what is usual.
  bool is_tie = false;
  /// The one that is not odd comes first, then the largest.
  std::vector<Group> groups;
  /// The hosts of each finding that any node reported, notes included.
  std::map<ReportedFinding, Strings> reported;
  Strings missing;
  /// More than `missing` has, where the roster is only a count.
  size_t missing_count = 0;
  /// Those that reported, and are not on the roster.
  Strings unexpected;
  /// Those whose ranks do not all see the same, and the releases that make the difference.
  Strings divided;
  Setup seen_by_some_ranks;
  /// Those whose reports leave out a subject that others cover.
  Strings partly_covered;

 private:
  bool omits_domain_ = false;
};

}  // namespace gpudeps
