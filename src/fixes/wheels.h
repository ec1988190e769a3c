#pragma once

#include "fixes/environments.h"
#include "fixes/fix.h"
#include "rules/remedy.h"

/// The remedies that choose among wheels.
namespace gpudeps {

Fix fix_for(Environments& environments, const MatchFramework& remedy);
Fix fix_for(Environments& environments, const InstallRequirement& remedy);
Fix fix_for(Environments& environments, const RemoveWheel& remedy);
Fix fix_for(Environments& environments, const KeepWheel& remedy);

}  // namespace gpudeps
