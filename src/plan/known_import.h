#pragma once

#include "packages/installed_package.h"
#include "plan/step.h"

namespace gpudeps {

/// Takes the steps of a known package's import. If `is_borrowed`, it is not the subject that is being imported.
/// Returns false if the package has none of the files that its entry says it loads.
bool plan_import(Trial& trial, const InstalledPackages& packages, const InstalledPackage& package, bool is_borrowed);

/// The package's own variable, if that tells it to use no GPU.
std::string variable_against_gpu(const Machine& machine, const InstalledPackage& package);

}  // namespace gpudeps
