#include <fmt/format.h>

#include <fstream>

#include "cli/commands.h"
#include "fixes/fixes.h"
#include "fs/replace_file.h"
#include "report/json.h"
#include "report/page.h"
#include "report/text.h"
#include "rules/ignore.h"
#include "rules/registry.h"

namespace gpudeps {
namespace {

Roster roster_from(const Options& options) {
  try {
    return options.expect ? Roster::parse(*options.expect) : Roster();
  } catch (const FormatError& error) {
    throw InputError(std::string("--expect takes a count, or a host list such as gpu[01-64],login1: ") + error.what());
  }
}

Cluster read_cluster(const Strings& names, const Machine& machine, std::istream& standard_input) {
  Cluster cluster;
  for (const std::string& name : names) {
    if (name == "-") {
      cluster.read(standard_input, "standard input");
      continue;
    }
    // A shell's <(...) is a pipe under /dev/fd. Any other FIFO may never get a writer.
    const std::string path = machine.absolute(name);
    if (!is_below(path, "/dev/fd") && !is_below(path, "/proc/self/fd") && path != "/dev/stdin") open_file(path);
    std::ifstream input(path, std::ios::binary);
    if (!input) throw InputError(name + ": it cannot be read");
    cluster.read(input, name);
  }
  return cluster;
}

std::string what_was_compared(const Comparison& comparison) {
  std::string text = "Compared " + counted(comparison.node_count, "node") + ".";
  if (!comparison.unexpected.empty()) {
    text += fmt::format(" That includes {}, which --expect does not name.",
                        comparison.brief_list_of(comparison.unexpected));
  }
  if (!comparison.partly_covered.empty()) {
    text += fmt::format(" Less was compared on {}, whose reports cover less, as those of an older gpudeps do.",
                        comparison.brief_list_of(comparison.partly_covered));
  }
  return text;
}

}  // namespace

int run_compare(const Options& options, Host& host, Console& console) {
  if (options.operands.empty()) throw InputError("compare takes at least one REPORT; - is standard input");
  const IgnoreRules ignored = ignored_in(options, console);
  const Roster roster = roster_from(options);
  const Cluster cluster = read_cluster(options.operands, host.machine, console.in);
  const Comparison comparison(cluster, roster);
  Diagnosis diagnosis{{}, apply_rules(cluster, comparison), what_was_compared(comparison), true};
  std::vector<Finding>& findings = diagnosis.findings;
  if (cluster.nodes.empty() && !options.expect) throw InputError(findings.front().message);
  add_fixes(host.machine, findings);
  ignored.apply(findings);

  // The page comes first, since a reader such as head may end the run while it prints.
  if (options.html) replace_file(*options.html, cluster_page(comparison, diagnosis).markup);
  if (options.json) {
    console.out.line(to_json(findings));
  } else {
    print(console.out, diagnosis);
  }
  return status_of(findings, options.strict);
}

}  // namespace gpudeps
