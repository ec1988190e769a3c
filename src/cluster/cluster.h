#pragma once

#include <istream>

#include "cluster/report.h"

namespace gpudeps {

/// The reports of one job's nodes. What many nodes have in common is kept once.
struct Cluster {
  struct Node {
    /// One for each rank that sees something else. They point into `Cluster::setups`.
    std::set<const Setup*> setups;
    /// They point into `Cluster::findings`.
    std::set<const ReportedFinding*> findings;
  };
  struct BadLine {
    std::string source;
    uint64_t line;
    std::string problem;
    std::string advice;
  };

  /// Adds the reports in a launcher's output. Several ranks on one host are one node.
  void read(std::istream& input, const std::string& source);

  std::map<std::string, Node> nodes;
  std::set<Setup> setups;
  std::set<ReportedFinding> findings;
  std::vector<BadLine> bad_lines;
};

}  // namespace gpudeps
