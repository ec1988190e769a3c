// The page of `compare`: a cell for each node, and beside the cells what sets each group apart.
#include "cluster/host_list.h"
#include "report/page.h"

namespace gpudeps {
namespace {

/// A letter each. All smaller groups share one mark.
constexpr size_t most_groups = 26;
constexpr size_t hue_count = 6;
/// Up to so many cells have room for a name, and for a letter.
constexpr size_t most_named = 64;
constexpr size_t most_lettered = 1200;
/// Up to so many odd cells among small ones are drawn larger, and would seldom hide each other.
constexpr size_t most_enlarged = 500;

/// How the nodes of one group are drawn.
struct Legend {
  std::string mark;
  /// CSS classes. The nodes with which nothing is wrong have none.
  std::string look;
  std::string anchor;
};

Legend legend_of(const Comparison& comparison, size_t index) {
  if (index >= most_groups) return {"+", "odd hue4", "other"};
  const std::string letter(1, static_cast<char>('A' + index));
  const size_t odd_before = index - (comparison.groups.front().is_odd() || index == 0 ? 0 : 1);
  return {letter, comparison.groups[index].is_odd() ? "odd hue" + std::to_string(odd_before % hue_count) : "", letter};
}

Legend absent_legend() { return {"×", "absent", "absent"}; }

std::string nodes(size_t count) { return counted(count, "node"); }

Html cell(const std::string& name, const Legend& legend, bool has_room_for_name) {
  return html(R"(<a href="#{}"{} title="{}">{}{}</a>)", legend.anchor,
              legend.look.empty() ? Html() : html(" class=\"{}\"", legend.look), name, legend.mark,
              has_room_for_name ? html("<small>{}</small>", name) : Html());
}

Html grid_section(const Comparison& comparison) {
  const size_t count = comparison.node_count + comparison.missing_count;
  const bool is_named = count <= most_named;
  std::map<std::string, Html> cells;
  Strings names;
  const auto add = [&](const Strings& hosts, const Legend& legend) {
    for (const std::string& host : hosts) {
      names.push_back(comparison.name_of(host));
      cells[names.back()] = cell(names.back(), legend, is_named);
    }
  };
  size_t odd_count = comparison.missing_count;
  for (size_t index = 0; index < comparison.groups.size(); ++index) {
    const Comparison::Group& group = comparison.groups[index];
    add(group.hosts, legend_of(comparison, index));
    odd_count += group.is_odd() ? group.hosts.size() : 0;
  }
  add(comparison.missing, absent_legend());

  sort_hosts(names);
  Html grid;
  for (const std::string& name : names) grid += cells[name];
  for (size_t unnamed = names.size(); unnamed < count; ++unnamed) grid += cell("unknown", absent_legend(), is_named);
  std::string density = is_named ? "named" : "lettered";
  if (count > most_lettered) density = odd_count <= most_enlarged ? "dense sparse" : "dense";
  return html(
      "<section><h2>Nodes</h2><div id=grid class=\"{}\">{}</div>\n"
      "<p class=faint>Point at a cell for its name, or click it for its "
      "group.</p></section>\n",
      density, grid);
}

Html group_card(const Legend& legend, const std::string& heading, const Html& rows) {
  return html("<article id=\"{}\"><h3><b class=\"cell {}\">{}</b>{}</h3><dl>{}</dl></article>\n", legend.anchor,
              legend.look, legend.mark, heading, rows);
}

Html hosts_row(const Comparison& comparison, const Strings& hosts) {
  return hosts.empty() ? Html() : html("<dt>nodes</dt><dd><code>{}</code></dd>", comparison.list_of(hosts));
}

std::string releases_text(const std::set<std::string>& releases) {
  return releases.empty() ? "none" : fmt::to_string(fmt::join(releases, " and "));
}

Html usual_card(const Comparison& comparison, const Legend& legend, const Comparison::Group& group) {
  Html rows;
  for (const auto& [subject, releases] : comparison.usual) {
    if (!releases.empty()) rows += html("<dt>{}</dt><dd>{}</dd>", subject, releases_text(releases));
  }
  rows += hosts_row(comparison, group.hosts);
  const char* verdict = comparison.usual.empty() ? " with no fault" : " with the usual setup";
  return group_card(legend, nodes(group.hosts.size()) + verdict, rows);
}

Html odd_card(const Comparison& comparison, const Legend& legend, const Comparison::Group& group) {
  Html rows;
  for (const auto& [subject, releases] : group.differences) {
    rows += html("<dt>{}</dt><dd><b>{}</b> <span class=faint>in place of {}</span></dd>", subject,
                 releases_text(releases), releases_text(comparison.usual.at(subject)));
  }
  std::set<std::string> codes;
  for (const ReportedFinding* fault : group.faults) codes.insert(fault->code);
  if (!codes.empty()) rows += html("<dt>faults</dt><dd><b>{}</b></dd>", fmt::to_string(fmt::join(codes, ", ")));
  rows += hosts_row(comparison, group.hosts);
  const char* verdict = group.differences.empty() ? " with a fault" : " with another setup";
  return group_card(legend, nodes(group.hosts.size()) + verdict, rows);
}

Html groups_section(const Comparison& comparison) {
  Html cards;
  Strings others;
  for (size_t index = 0; index < comparison.groups.size(); ++index) {
    const Comparison::Group& group = comparison.groups[index];
    if (index >= most_groups) {
      append(others, group.hosts);
    } else {
      cards += (group.is_odd() ? odd_card : usual_card)(comparison, legend_of(comparison, index), group);
    }
  }
  if (!others.empty()) {
    cards += group_card(legend_of(comparison, most_groups), nodes(others.size()) + " in smaller groups",
                        hosts_row(comparison, others));
  }
  if (comparison.missing_count != 0) {
    cards += group_card(absent_legend(), nodes(comparison.missing_count) + " that sent no report",
                        hosts_row(comparison, comparison.missing));
  }
  return html("<section id=groups><h2>Groups</h2>\n{}</section>\n", cards);
}

}  // namespace

Html cluster_page(const Comparison& comparison, const Diagnosis& diagnosis) {
  return page("gpudeps compare", diagnosis,
              html("{}<div>{}{}</div>", grid_section(comparison), groups_section(comparison),
                   findings_section(diagnosis.findings)));
}

}  // namespace gpudeps
