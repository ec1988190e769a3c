#pragma once

#include "packages/condition.h"

namespace gpudeps {

/// Decides one part of a test in Python, if it asks about the system, the CPU or Python's release.
Truth decide_platform_test(const Relation& relation, const PythonPlatform& platform);

}  // namespace gpudeps
