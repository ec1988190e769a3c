#include "cluster/roster.h"

#include <ranges>

#include "cluster/host_list.h"
#include "fs/region.h"
#include "util/limits.h"

namespace gpudeps {
namespace {

Strings those_not_among(const std::ranges::range auto& hosts, const std::ranges::range auto& others) {
  std::set<std::string> whole_names;
  std::set<std::string> short_names;
  for (const std::string& host : others) {
    whole_names.insert(lower(host));
    short_names.insert(lower(without_domain(host)));
  }
  Strings left;
  for (const std::string& host : hosts) {
    const std::string name = lower(host);
    if (!whole_names.contains(name) && !short_names.contains(name) &&
        !whole_names.contains(lower(without_domain(host))))
      left.push_back(host);
  }
  return left;
}

}  // namespace

Roster Roster::parse(std::string_view text) {
  text = trim(without_bom(text));
  if (text.empty() || !std::ranges::all_of(text, is_digit)) {
    Strings hosts = expand_host_list(text);
    const size_t count = hosts.size();
    return {std::move(hosts), count};
  }
  const uint64_t count = to_number(text).value_or(UINT64_MAX);
  if (count == 0) throw FormatError("a count of nodes is at least 1");
  require_at_most(count, limits::hosts, "hosts in a list");
  return {{}, count};
}

Strings Roster::missing_from(const Cluster& cluster) const {
  return hosts.empty() ? Strings{} : those_not_among(hosts, std::views::keys(cluster.nodes));
}

Strings Roster::unexpected_in(const Cluster& cluster) const {
  return hosts.empty() ? Strings{} : those_not_among(std::views::keys(cluster.nodes), hosts);
}

}  // namespace gpudeps
