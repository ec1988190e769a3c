#pragma once

#include "rules/rule.h"

/// ROCm's libraries are released and installed together, so what is wrong with several of them is one problem.
namespace gpudeps {

constexpr const char* rocm_key = "ROCm";
/// How the folders of AMD's own wheels start.
constexpr const char* amd_wheel_folder = "/_rocm_sdk_";
constexpr const char* from_amds_index = "with --index-url for AMD's own index; PyPI has only placeholders of that name";

/// By its name, since ROCm has many more than the catalog knows.
bool is_rocms(const Load& load);
/// `rocm` is a title such as "ROCm 7".
Advice how_to_install_rocm(Facts& facts, const Launch& launch, const std::string& rocm);
/// Makes the finding for one such library that is absent stand for all that the launch lacks.
void blame_rocm(Facts& facts, const Failure& failure, Finding& finding);

}  // namespace gpudeps
