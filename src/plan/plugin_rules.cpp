#include "plan/plugin_rules.h"

#include "fs/byte_search.h"
#include "fs/paths.h"

namespace gpudeps {
namespace {

constexpr size_t most_plugins = 14;

/// Each string of the file's constants from where one of `starts` occurs in it, if the rest is short.
Strings strings_from(const std::string& path, const Strings& starts) {
  Strings found;
  try {
    for (const Region& data : Elf(open_file(path)).constant_data()) {
      search(data, starts, [&](uint64_t offset) {
        const std::string text = data.peek(offset, 32);
        if (const size_t end = text.find('\0'); end != std::string::npos) found.push_back(text.substr(0, end));
        return true;
      });
    }
  } catch (const std::runtime_error&) {
    return {};  // A damaged library is a finding of its own.
  }
  return found;
}

}  // namespace

const std::array<PluginKind, 5>& plugin_kinds() {
  static const Version gin{2, 29, 7};
  static const Version rma{2, 30, 7};
  static const std::array<PluginKind, 5> kinds{{
      {"net", "NCCL_NET_PLUGIN", "ncclNetPlugin_v", {2}, {2}, std::nullopt, Version{2, 27, 3}},
      {"tuner", "NCCL_TUNER_PLUGIN", "ncclTunerPlugin_v", {2, 21, 5}, {2, 21, 5}, Version{2, 21, 5}},
      {"profiler", "NCCL_PROFILER_PLUGIN", "ncclProfiler_v", {2}, {2, 26, 2}, Version{2, 28, 3}},
      {"gin", "NCCL_GIN_PLUGIN", "ncclGinPlugin_v", gin, gin, std::nullopt, gin, gin},
      {"rma", "NCCL_RMA_PLUGIN", "ncclRmaPlugin_v", rma, rma, std::nullopt, rma, rma},
  }};
  return kinds;
}

PluginRules::PluginRules(const Library& library, const std::string& path, const std::optional<Version>& release)
    : release_(release), is_rccl_(!is_for_cuda(library)) {
  Strings starts{"rccl.conf", "librccl-"};
  for (const PluginKind& kind : plugin_kinds()) starts.emplace_back(kind.symbol);
  const Strings texts = strings_from(path, starts);
  reads_rccl_conf_ = contains(texts, "rccl.conf");
  for (const PluginKind& kind : plugin_kinds()) {
    std::set<unsigned>& apis = apis_[kind.name];
    for (const std::string& text : texts) {
      if (text.starts_with("librccl-" + std::string(kind.name))) kinds_with_rccl_prefix_.insert(kind.name);
      // A line of the log can hold a symbol too, but goes on after it.
      const auto api = text.starts_with(kind.symbol) ? to_number(text.substr(kind.symbol.size())) : std::nullopt;
      if (api && (!kind.since || is_at_least(*kind.since))) apis.insert(static_cast<unsigned>(*api));
    }
  }
}

std::string PluginRules::prefix(const PluginKind& kind) const {
  return (kinds_with_rccl_prefix_.contains(kind.name) ? "librccl-" : "libnccl-") + std::string(kind.name);
}

Strings PluginRules::requested(const PluginKind& kind, const std::optional<std::string>& value) const {
  if (!value || !is_at_least({2, 11})) return {""};
  // Before 2.28.3 `none` is a name like any other, but those who set it want just what they get.
  if (lower(*value) == "none") return {};
  if (!kind.list_from || !is_at_least(*kind.list_from)) return {*value};
  Strings names = words(*value, ",");
  names.resize(std::min(names.size(), most_plugins));
  return names;
}

Strings PluginRules::spellings(const PluginKind& kind, const std::string& name) const {
  if (name.empty()) {
    Strings defaults;
    if (is_at_least(kind.default_from)) defaults.push_back(prefix(kind) + ".so");
    // Recent RCCL has had both defaults, and its strings do not tell which.
    if (is_rccl_ && is_at_least({2, 26})) add_once(defaults, "libnccl-" + std::string(kind.name) + ".so");
    return defaults;
  }
  const std::string with_infix = prefix(kind) + "-" + name + ".so";
  const bool is_file_name = name.starts_with("lib") && name.ends_with(".so");
  if (!is_at_least(kind.infix_from)) return {name};
  if (!is_at_least({2, 21, 5})) return {with_infix};
  if (!is_at_least({2, 27, 3})) return {name, with_infix};
  if (!is_at_least({2, 27, 5})) return {is_file_name ? name : with_infix};
  return is_file_name || has(name, "/") ? Strings{name} : Strings{name, with_infix};
}

std::optional<std::string> PluginRules::value_for(const PluginKind& kind, const std::string& file_name) const {
  const size_t start = prefix(kind).size() + 1;
  const std::string infix = file_name.size() > start + 3 ? file_name.substr(start, file_name.size() - start - 3) : "";
  for (const std::string& value : {infix, file_name}) {
    for (const std::string& name : requested(kind, value)) {
      if (contains(spellings(kind, name), file_name)) return value;
    }
  }
  return std::nullopt;
}

bool PluginRules::means_static(const std::string& name) const {
  return is_at_least({2, 22, 3}) && !name.empty() && std::string_view("static_plugin").starts_with(lower(name));
}

bool PluginRules::has_network(const std::string& name) const {
  const std::string network = lower(name);
  return network == "ib" || network == "socket" || (is_rccl_ && (network == "rocm-ib" || network == "ib-cast"));
}

}  // namespace gpudeps
