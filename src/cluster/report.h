#pragma once

#include <map>
#include <set>
#include <string>
#include <variant>

#include "cluster/damage.h"
#include "util/text.h"

namespace gpudeps {

/// What a node has of each subject that its report covers, such as "NCCL" to {"2.28.9 (CUDA 13.0)"}. The set is empty
/// if it has none. A subject is the driver, a library, a kind of plugin, or doctor's verdicts. Paths are left out,
/// since they may differ.
using Setup = std::map<std::string, std::set<std::string>>;

/// A finding as a node reported it, perhaps with a later release's code.
struct ReportedFinding {
  struct Detail {
    std::string label;
    std::string path;
    std::string version;
    std::string remark;
    auto operator<=>(const Detail&) const = default;
  };
  std::string code;
  std::string severity;
  std::string message;
  std::string fix;
  std::vector<Detail> details;
  auto operator<=>(const ReportedFinding&) const = default;
};

/// What `compare` takes from one report of `list` or `doctor`.
struct NodeReport {
  std::string host;
  Setup setup;
  std::vector<ReportedFinding> findings;
};

struct InvalidJson {
  Damage damage;
};
/// Valid JSON of some other program.
struct NoReport {};
using ParsedReport = std::variant<NodeReport, InvalidJson, NoReport, Damage>;

ParsedReport parse_report(std::string_view text);

}  // namespace gpudeps
