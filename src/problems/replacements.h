#pragma once

#include "trace/survey.h"

/// Other copies of a library that may be offered in place of a faulty or missing one.
namespace gpudeps {

/// Whether it has all that it needs itself.
bool would_load(Survey& survey, const Launch& launch, const std::string& file);
/// Whether it is known to be built for another CUDA major than `wanted`, or than the launch.
bool is_for_another_cuda(Files& files, unsigned wanted, const std::string& file);
bool is_for_another_cuda(Survey& survey, const Launch& launch, const std::string& file);

/// The launch's imports from the library that `copy` does not define.
Strings functions_lacking(Binary& copy, const Launch& launch, const Library& library);
/// A copy under exactly this name. The best one loads, has all that the launch imports, and suits the main file that
/// asks.
std::optional<std::string> copy_named(Survey& survey, const Launch& launch, const Load& load);
/// The right file under another name: the link from the SONAME, or the unversioned one, is missing.
std::optional<std::string> copy_without_link(Survey& survey, const Launch& launch, const Load& load);
/// The first known copy of the load's library and major that `fits`.
std::optional<std::string> better_copy(Survey& survey, const Launch& launch, const Load& load,
                                       const std::function<bool(const std::string&)>& fits);
/// A sound copy that can stand in for a file of this name.
std::optional<std::string> sound_copy(Survey& survey, const Launch& launch, const Load& load,
                                      const LibraryName& claimed);
/// For a plain name such as libnvrtc.so, which wheels and drivers leave out: the same library with a number or a hash.
std::string copy_under_another_name(Survey& survey, const UnmetNeed& unmet);

}  // namespace gpudeps
