// The text of `why --tree`.
#include "report/text.h"

namespace gpudeps {
namespace {

std::string reason_on_edge(const LoadTree& node) {
  std::string how = node.opened ? "opened" : "needed";
  if (!node.via) return how;
  return node.via == Via::process ? "mapped" : how + ", " + via_text(node.via);
}

void print_branches(Printer& out, const LoadTree& parent, const std::string& indent) {
  for (const LoadTree& node : parent.children) {
    const bool is_last = &node == &parent.children.back();
    const std::string below = indent + (is_last ? "    " : "|   ");
    const bool is_by_path = has(node.name, "/") && !node.path.empty();
    const std::string name = is_by_path ? name_of(node.name) : node.name;
    out.row({{indent + (is_last ? "`-- " : "|-- "), Style::faint},
             {name + "  ", Style::bold},
             node.version ? node.version->text() + "  " : "",
             {"(" + reason_on_edge(node) + ")", Style::faint}});
    const Printer::Cell margin{below + (node.children.empty() ? "  " : "| "), Style::faint};
    if (!node.path.empty()) out.row({margin, node.path});
    if (!node.fault.empty() || node.path.empty())
      out.row({margin, {node.fault.empty() ? "not found" : node.fault, Style::red}});
    print_branches(out, node, below);
  }
}

}  // namespace

void print(Printer& out, const LoadTree& tree) {
  out.line({tree.name, Style::bold});
  if (!tree.fault.empty()) out.row({{tree.children.empty() ? "  " : "| ", Style::faint}, {tree.fault, Style::red}});
  print_branches(out, tree, "");
  out.line();
}

}  // namespace gpudeps
