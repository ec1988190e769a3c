#pragma once

#include <fmt/format.h>

#include "cluster/comparison.h"
#include "problems/facts.h"
#include "rules/finding.h"

namespace gpudeps {

class Findings;

/// One finding code. Each has a file in codes/ and a line in codes.def.
struct Rule {
  std::string_view code;
  /// The most that is at stake, which gives its usual severity.
  Stakes stakes;
  /// What the verdict says of it.
  std::string_view brief;
  /// Its entry in docs/findings.md, in Markdown.
  std::string_view manual;
  void (*check)(Facts&, Findings&) = nullptr;
  void (*check_nodes)(const Cluster&, const Comparison&, Findings&) = nullptr;
};

/// What one rule finds.
class Findings {
 public:
  explicit Findings(const Rule& rule) : rule_(rule) {}

  /// The graver of two with one cause gives the words, and both give their evidence and their remedies.
  void add(Finding finding);

  std::vector<Finding> all;

 private:
  const Rule& rule_;
  std::map<std::string, size_t> by_cause_;
  /// Each finding's place, with the label and path of each of its details.
  std::set<std::tuple<size_t, std::string, std::string>> details_;
};

/// A finding with the failure's launch, stakes and culprit.
Finding finding_for(const Failure& failure, std::string cause, std::string message, std::vector<Detail> details);
/// The same for a file that the loader fails on or passes over, with a sound copy as its remedy if there is one.
Finding finding_for_file(Facts& facts, const Failure& failure);
/// The same for a name that it does not find. `rest` goes on from "X needs NAME".
Finding finding_for_absence(const Failure& failure, std::string cause, const std::string& rest);
/// For a copy of the driver's library that will not do. Its remedies lead to a hidden one that `fits`.
Finding finding_for_driver(Facts& facts, const Launch& launch, const DriverLoad& driver,
                           const std::function<bool(const DriverFile&)>& fits);
/// For a package or program of the launch that is the wrong build for the GPUs of one maker. Its message is the title
/// of what the user chose, and its remedies name the right build.
Finding finding_for_build(Facts& facts, const Launch& launch, const std::string& subject, bool is_nvidia);

/// For a package that the launch imports and that is absent or too old. `rest` goes on from "X requires NAME".
Finding finding_for_requirement(Facts& facts, const Launch& launch, const Requirement& requirement,
                                const std::string& rest);
/// To the release that the launch was built with, if that is later.
Upgrade upgrade_of(const Launch& launch, const Load& load);
/// Adds `better`, unless it is empty, to the evidence and the remedies.
void offer_copy(Facts& facts, const Load& load, const std::string& better, const std::string& label, Finding& finding);

Detail loads_detail(const Load& load);
/// With its release, if the catalog knows that.
Detail file_detail(Facts& facts, std::string label, const std::string& path, std::string remark = "");
/// The first few, demangled, and how many more there are.
std::string some_symbols(const std::vector<Import>& symbols);
std::string names_of(const std::vector<Gpu>& gpus);

}  // namespace gpudeps
