#pragma once

#include "rules/finding.h"
#include "trace/plugin.h"

namespace gpudeps {

/// `plugin-unusable`, unless the plugin is usable.
std::optional<Finding> check_plugin(const Plugin& plugin);

/// The same for the plugins of each launch.
void check_plugins(std::span<const Launch> launches, Findings& findings);

}  // namespace gpudeps
