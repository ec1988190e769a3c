#pragma once

#include "plan/plugin_rules.h"
#include "target/machine.h"

namespace gpudeps {

struct Setting {
  std::string name;
  std::string value;
  /// The configuration file that sets it; empty for the environment.
  std::string file;
};

/// NCCL's variables. The environment beats the user's configuration file, which beats the system's.
class NcclSettings {
 public:
  NcclSettings(const Machine& machine, const PluginRules& rules);

  std::optional<Setting> get(std::string_view name) const;

 private:
  void read(const std::string& file, const PluginRules& rules);

  const Machine& machine_;
  std::map<std::string, Setting, std::less<>> from_files_;
};

}  // namespace gpudeps
