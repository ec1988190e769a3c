#include "report/load_tree.h"

#include "trace/labels.h"

namespace gpudeps {
namespace {

class TreeBuilder {
 public:
  explicit TreeBuilder(const Launch& launch) : plugins_(launch.plugins) {
    std::set<std::string> brought_in;
    for (const Edge& edge : launch.edges) brought_in.insert(edge.path);
    for (const Edge& edge : launch.edges) {
      edges_[brought_in.contains(edge.requester) ? edge.requester : ""].push_back(&edge);
    }
    for (const Load& load : launch.stack) {
      if (!load.path.empty()) loads_.emplace(load.path, &load);
    }
    for (const Fault& fault : launch.faults) {
      if (!fault.stakes.is_sure() || fault.stakes.loss > Loss::feature) continue;
      const bool lacks = fault.is_a_lack();
      const std::string& place = lacks ? fault.needer : fault.file;
      faults_.emplace(fault.kind == FaultKind::not_found ? fault.needer + '\0' + fault.load.name : place, &fault);
      if (lacks) providers_.insert(fault.file);
    }
  }

  void mark_fault(LoadTree& node, const std::string& place) const {
    if (const auto fault = faults_.find(place); fault != faults_.end()) node.fault = in_a_few_words(*fault->second);
  }

  std::vector<LoadTree> children_of(const std::string& path) {
    std::vector<LoadTree> children;
    std::set<std::pair<std::string, std::string>> shown;
    // Taken out, so that no file is shown twice.
    const auto edges = edges_.extract(path);
    for (const Edge* edge : edges ? edges.mapped() : std::vector<const Edge*>{}) {
      if (!shown.emplace(edge->name, edge->path).second) continue;
      LoadTree node{edge->name, edge->path, edge->via, edge->opened};
      if (const auto load = loads_.find(edge->path); load != loads_.end()) {
        node.library = load->second->library;
        node.version = load->second->version;
      }
      const auto name = edge->path.empty() ? parse_library_name(edge->name) : std::nullopt;
      if (name && (edge->opened || is_driver(name->library))) node.library = name->library;
      mark_fault(node, edge->path.empty() ? edge->requester + '\0' + edge->name : edge->path);
      if (!edge->path.empty()) node.children = children_of(edge->path);
      add_plugins(node);
      const bool is_provider = !edge->path.empty() && providers_.contains(edge->path);
      if (node.library != nullptr || !node.fault.empty() || !node.children.empty() || is_provider) {
        children.push_back(std::move(node));
      }
    }
    return children;
  }

 private:
  void add_plugins(LoadTree& node) const {
    for (const Plugin& plugin : plugins_) {
      if (plugin.library_file != node.path || (plugin.path.empty() && !plugin.stakes.is_sure())) continue;
      LoadTree& child = node.children.emplace_back(plugin.name, plugin.path, plugin.via, true);
      if (!plugin.api) child.fault = "the " + std::string(plugin.kind->name) + " plugin will not be used";
    }
  }

  const std::vector<Plugin>& plugins_;
  std::map<std::string, std::vector<const Edge*>> edges_;
  std::map<std::string, const Load*> loads_;
  std::map<std::string, const Fault*> faults_;
  std::set<std::string> providers_;
};

}  // namespace

LoadTree load_tree(const Launch& launch) {
  TreeBuilder builder(launch);
  LoadTree root{launch.subject};
  root.children = builder.children_of("");
  if (launch.edges.empty()) {
    // Nothing tells who in a running process asked for what.
    for (const Load& load : launch.stack)
      root.children.push_back({load.name, load.path, load.via, false, load.library, load.version});
  } else if (root.children.size() == 1 && root.children.front().path == launch.subject) {
    LoadTree library = std::move(root.children.front());
    library.via.reset();
    return library;
  }
  builder.mark_fault(root, launch.program);
  return root;
}

}  // namespace gpudeps
