#pragma once

#include <array>
#include <set>

#include "catalog/files.h"

/// How a release of NCCL or RCCL looks for its plugins. docs/plugins.md has these rules in words.
namespace gpudeps {

struct PluginKind {
  std::string_view name;
  std::string_view variable;
  /// What a plugin exports is this, and then the version of its API.
  std::string_view symbol;
  /// The first release that tries a default name, and the first that also tries the variable as a part of a name.
  Version default_from;
  Version infix_from;
  /// The first release that, finding no such plugin, looks for its symbols in the net plugin.
  std::optional<Version> in_net_plugin_from;
  /// The first release whose variable may be a list.
  std::optional<Version> list_from;
  /// Earlier releases name its symbols, but have no such variable.
  std::optional<Version> since;
};

const std::array<PluginKind, 5>& plugin_kinds();
inline const PluginKind& net_plugin() { return plugin_kinds()[0]; }

class PluginRules {
 public:
  /// Reads what the library's own strings tell. The rest goes by its release.
  PluginRules(const Library& library, const std::string& path, const std::optional<Version>& release);

  /// The versions of the API that it accepts; none if it has no plugins of this kind.
  const std::set<unsigned>& apis(const PluginKind& kind) const { return apis_.at(kind.name); }
  /// The start of the names of this kind: libnccl-net.
  std::string prefix(const PluginKind& kind) const;
  /// nccl.conf or rccl.conf.
  std::string_view configuration_name() const { return reads_rccl_conf_ ? "rccl.conf" : "nccl.conf"; }
  bool is_at_least(const Version& release) const { return !release_ || *release_ >= release; }

  /// The plugins that a value of the variable asks for. An empty name stands for the default.
  Strings requested(const PluginKind& kind, const std::optional<std::string>& value) const;
  /// The names that are handed to dlopen for one of those, until one opens.
  Strings spellings(const PluginKind& kind, const std::string& name) const;
  /// A value of the variable that makes it open a file of this name, if there is one.
  std::optional<std::string> value_for(const PluginKind& kind, const std::string& file_name) const;
  /// Whether the name means that the plugin is linked into the program.
  bool means_static(const std::string& name) const;
  /// Whether this value of NCCL_NET names a network that needs no plugin.
  bool has_network(const std::string& name) const;

 private:
  std::optional<Version> release_;
  bool is_rccl_;
  bool reads_rccl_conf_ = false;
  std::map<std::string_view, std::set<unsigned>> apis_;
  std::set<std::string_view> kinds_with_rccl_prefix_;
};

}  // namespace gpudeps
