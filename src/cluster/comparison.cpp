#include "cluster/comparison.h"

#include <ranges>

#include "cluster/host_list.h"
#include "fs/region.h"
#include "util/limits.h"

namespace gpudeps {
namespace {

using Subjects = std::set<std::string>;

/// The nodes that have each setup, by name. A node has all that any of its ranks sees.
struct Census {
  std::map<Setup, Strings> hosts;
  Strings divided;
  Setup seen_by_some_ranks;
};

Census take_census(const Cluster& cluster) {
  std::map<std::set<const Setup*>, Strings> by_ranks;
  for (const auto& [host, node] : cluster.nodes) by_ranks[node.setups].push_back(host);
  Census census;
  for (const auto& [ranks, hosts] : by_ranks) {
    Setup all;
    bool is_divided = false;
    for (const Setup* rank : ranks) {
      for (const auto& [subject, releases] : *rank) {
        const auto [known, is_new] = all.try_emplace(subject, releases);
        if (known->second == releases) continue;
        is_divided = true;
        std::set<std::string>& disputed = census.seen_by_some_ranks[subject];
        std::ranges::set_symmetric_difference(known->second, releases, std::inserter(disputed, disputed.end()));
        known->second.insert(releases.begin(), releases.end());
      }
    }
    if (is_divided) append(census.divided, hosts);
    append(census.hosts[all], hosts);
  }
  for (auto& [setup, hosts] : census.hosts) std::ranges::sort(hosts);
  return census;
}

/// What `setup` has of the subjects that both cover and disagree on.
Setup differences(const Setup& setup, const Setup& usual) {
  Setup result;
  for (const auto& [subject, releases] : setup) {
    if (const auto other = usual.find(subject); other != usual.end() && other->second != releases)
      result.emplace(subject, releases);
  }
  return result;
}

/// Each set of subjects that some node covers, the smallest first. There is one for each release of gpudeps in use.
std::vector<Subjects> coverages(const Census& census) {
  std::vector<Subjects> all;
  for (const Setup& setup : std::views::keys(census.hosts)) {
    const auto subjects = std::views::keys(setup);
    if (!setup.empty()) add_once(all, Subjects(subjects.begin(), subjects.end()));
    require_at_most(all.size(), limits::coverages, "different lists under `covers`");
  }
  std::ranges::stable_sort(all, {}, &Subjects::size);
  return all;
}

/// Extends `usual` to `subjects`, by what the largest group of the nodes that cover them has. Nodes that agree with
/// `usual` so far go first, so that some node has all of it. Returns whether there was a tie.
bool vote(const Census& census, const Subjects& subjects, Setup& usual) {
  struct Tally {
    bool disagrees = false;
    ptrdiff_t minus_count = 0;
    std::string first_host;
    auto operator<=>(const Tally&) const = default;
  };
  std::map<Setup, Tally> tallies;
  for (const auto& [setup, hosts] : census.hosts) {
    Setup ballot = setup;
    std::erase_if(ballot, [&](const auto& entry) { return !subjects.contains(entry.first); });
    if (ballot.size() != subjects.size()) continue;
    Tally& tally = tallies.try_emplace(ballot, !differences(ballot, usual).empty(), 0, hosts.front()).first->second;
    tally.minus_count -= std::ssize(hosts);
    tally.first_host = std::min(tally.first_host, hosts.front());
  }
  const auto& [winner, best] = *std::ranges::min_element(tallies, {}, [](const auto& entry) { return entry.second; });
  usual.insert(winner.begin(), winner.end());
  const auto is_as_good = [&best = best](const Tally& tally) {
    return tally.disagrees == best.disagrees && tally.minus_count == best.minus_count;
  };
  return std::ranges::count_if(std::views::values(tallies), is_as_good) > 1;
}

std::vector<Comparison::Group> group_nodes(const Cluster& cluster, const Census& census, const Setup& usual) {
  std::map<Setup, std::map<std::set<const ReportedFinding*>, Strings>> by_traits;
  for (const auto& [setup, hosts] : census.hosts) {
    auto& by_faults = by_traits[differences(setup, usual)];
    for (const std::string& host : hosts) {
      std::set<const ReportedFinding*> faults = cluster.nodes.at(host).findings;
      std::erase_if(faults, [](const ReportedFinding* finding) { return finding->severity == "note"; });
      by_faults[faults].push_back(host);
    }
  }
  std::vector<Comparison::Group> groups;
  for (auto& [different, by_faults] : by_traits) {
    for (auto& [faults, hosts] : by_faults) {
      sort_hosts(hosts);
      groups.push_back({different, faults, std::move(hosts)});
    }
  }
  std::ranges::sort(groups, {}, [](const Comparison::Group& group) {
    return std::tuple(group.is_odd(), -std::ssize(group.hosts), std::string_view(group.hosts.front()));
  });
  return groups;
}

/// Slurm knows a node by its short name, unless the roster shows otherwise or that would make two names one.
bool can_omit_domain(const Cluster& cluster, const Roster& roster) {
  if (std::ranges::any_of(roster.hosts, [](const std::string& host) { return !domain_of(host).empty(); })) return false;
  std::set<std::string_view> names;
  return std::ranges::all_of(std::views::keys(cluster.nodes),
                             [&](const std::string& host) { return names.insert(without_domain(host)).second; });
}

}  // namespace

Comparison::Comparison(const Cluster& cluster, const Roster& roster)
    : node_count(cluster.nodes.size()),
      missing(roster.missing_from(cluster)),
      missing_count(roster.hosts.empty() ? roster.count - std::min(roster.count, node_count) : missing.size()),
      unexpected(roster.unexpected_in(cluster)),
      omits_domain_(can_omit_domain(cluster, roster)) {
  const Census census = take_census(cluster);
  for (const Subjects& subjects : coverages(census)) is_tie |= vote(census, subjects, usual);
  groups = group_nodes(cluster, census, usual);

  divided = census.divided;
  seen_by_some_ranks = census.seen_by_some_ranks;
  size_t most_covered = 0;
  for (const auto& [setup, hosts] : census.hosts) {
    if (setup.size() < usual.size()) append(partly_covered, hosts);
    if (setup.size() > most_covered && differences(setup, usual).empty()) {
      most_covered = setup.size();
      usual_host = hosts.front();
    }
  }
  for (const auto& [host, node] : cluster.nodes) {
    for (const ReportedFinding* finding : node.findings) reported[*finding].push_back(host);
  }
  sort_hosts(unexpected);
  sort_hosts(divided);
  sort_hosts(partly_covered);
  for (auto& [finding, hosts] : reported) sort_hosts(hosts);
}

std::string Comparison::name_of(const std::string& host) const {
  return omits_domain_ ? std::string(without_domain(host)) : host;
}

std::string Comparison::list_of(Strings hosts) const {
  for (std::string& host : hosts) host = name_of(host);
  sort_hosts(hosts);
  return host_list(hosts);
}

std::string Comparison::brief_list_of(const Strings& hosts) const {
  constexpr size_t longest = 60;
  std::string list = list_of(hosts);
  if (list.size() <= longest || hosts.size() == 1) return list;
  return name_of(hosts.front()) + " and " + std::to_string(hosts.size() - 1) + " more";
}

}  // namespace gpudeps
