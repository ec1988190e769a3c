#pragma once

#include "fixes/fix.h"
#include "rules/remedy.h"

/// Fixes that change LD_LIBRARY_PATH or LD_PRELOAD. They keep every entry that is not at fault.
namespace gpudeps {

Fix put_on_library_path(const Strings& folders);
Fix set_variable(const SetVariable& remedy);
Fix preload(const Machine& machine, const Strings& files);
/// It takes no folder away that one of `examined` relies on for another file.
Fix drop_entries(const Machine& machine, const Strings& files, std::span<const Launch> examined);
/// By the lightest means that beats the reason for the present load.
Fix use_copy(const Machine& machine, const UseCopy& remedy, std::span<const Launch> examined);

}  // namespace gpudeps
