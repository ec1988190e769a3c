#pragma once

#include "plan/interpreter.h"
#include "plan/package_plan.h"
#include "trace/tracer.h"

/// Traces packages and files as the interpreter of one environment loads them.
namespace gpudeps {

Launch trace_subject(Interpreter& python, PackageSubject subject, Thoroughness thoroughness);
/// By import name or distribution name; nothing if the environment has no such package.
std::optional<Launch> trace_package(Interpreter& python, const std::string& name, Thoroughness thoroughness,
                                    ImportUse use = {});
/// A file, or all below a folder.
Launch trace_path(Interpreter& python, const std::string& path, Thoroughness thoroughness);
/// A launch for each package that is known or has shared objects.
std::vector<Launch> trace_all_packages(Interpreter& python, Thoroughness thoroughness);

}  // namespace gpudeps
