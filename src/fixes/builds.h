#pragma once

#include "fixes/environments.h"
#include "fixes/fix.h"
#include "rules/remedy.h"

namespace gpudeps {

/// Names only a build that the package's file lists. Empty if none fits.
Fix fix_for(Environments& environments, const InstallBuild& remedy);
Fix fix_for(Environments& environments, const InstallCompanion& remedy);

}  // namespace gpudeps
