#pragma once

#include "packages/condition.h"
#include "util/stakes.h"

namespace gpudeps {

/// Visits each simple statement of a module, with how surely running the module comes to it and fails with it.
/// `is_script` is whether Python was started with this module, as opposed to importing it.
void for_each_statement(std::string_view source, const PythonPlatform& platform, bool is_script,
                        const std::function<void(const std::string&, Reach)>& visit);

}  // namespace gpudeps
