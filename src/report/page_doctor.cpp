// The page of `doctor`: the findings, and beside them the tree of what loads.
#include "report/load_tree.h"
#include "report/page.h"

namespace gpudeps {
namespace {

bool has_fault(const LoadTree& tree) { return !tree.fault.empty() || std::ranges::any_of(tree.children, has_fault); }

Html label(const LoadTree& node) {
  Html text = html("<b>{}</b>", node.path.empty() ? node.name : name_of(node.name));
  if (node.library != nullptr && node.version) text += html(" {} {}", node.library->title, node.version->text());
  if (node.via) text += html(" <span class=faint>{}via {}</span>", node.opened ? "opened " : "", to_string(*node.via));
  if (!node.fault.empty()) text += html(" <span class=fault>✗ {}</span>", node.fault);
  if (!node.path.empty()) text += html("<br><code class=faint>{}</code>", node.path);
  return text;
}

Html branch(const LoadTree& node, bool is_unfolded) {
  if (node.children.empty()) return label(node);
  Html items;
  for (const LoadTree& child : node.children) items += html("<li>{}</li>\n", branch(child, true));
  const Html hint = !is_unfolded && has_fault(node) ? html(" <span class=fault>✗ has a fault</span>") : Html();
  return html("<details{}><summary>{}{}</summary><ul>{}</ul></details>", is_unfolded ? " open" : "", label(node), hint,
              items);
}

Html tree_section(const std::vector<Launch>& launches) {
  std::vector<LoadTree> trees;
  for (const Launch& launch : launches) {
    LoadTree tree = load_tree(launch);
    if (!tree.children.empty() || !tree.fault.empty() || tree.library != nullptr) trees.push_back(std::move(tree));
  }
  // Only the first starts unfolded.
  std::ranges::stable_partition(trees, has_fault);
  Html cards;
  for (const LoadTree& tree : first_of(trees, most_cards))
    cards += html("<article>{}</article>\n", branch(tree, &tree == trees.data()));
  if (trees.size() > most_cards)
    cards +=
        html("<p class=faint>There are {} more. gpudeps why --tree shows any of them.</p>", trees.size() - most_cards);
  return html(
      "<section id=tree><h2>What loads</h2>\n{}<p class=faint>Only the branches that lead to a GPU library or to a "
      "fault "
      "are shown.</p></section>\n",
      cards);
}

}  // namespace

Html doctor_page(const std::string& host, const std::vector<Launch>& launches, const Diagnosis& diagnosis) {
  return page("gpudeps doctor on " + host, diagnosis,
              html("{}{}", findings_section(diagnosis.findings), tree_section(launches)));
}

}  // namespace gpudeps
