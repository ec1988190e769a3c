#pragma once

#include "fixes/environments.h"
#include "fixes/fix.h"
#include "rules/remedy.h"

namespace gpudeps {

Fix fix_for(Environments& environments, const AddLibrary& remedy);
Fix fix_for(Environments& environments, const AddRuntime& remedy);

}  // namespace gpudeps
