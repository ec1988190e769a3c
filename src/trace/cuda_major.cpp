#include "trace/cuda_major.h"

namespace gpudeps {

std::optional<unsigned> runtime_major_of(const Binary& file, bool is_cuda) {
  std::optional<unsigned> newest;
  // What a library needs says nothing of its user, since it may be the very copy that is wrong.
  if (parse_library_name(file.path())) return newest;
  for (const std::string& name : file.dynamic().needed) {
    const std::string stem = name.substr(0, name.find_first_of("-."));
    const size_t suffix = name.find(".so.");
    const bool tells = is_cuda ? stem == "libcudart" || stem == "libcublas" : stem == "libamdhip64";
    if (!tells || suffix == std::string::npos) continue;
    if (const auto version = Version::parse(name.substr(suffix + 4))) newest = std::max(newest, {(*version)[0]});
  }
  return newest;
}

std::optional<unsigned> cuda_major_of(const Launch& launch) {
  for (const BuiltWith& built : launch.built_with) {
    if (const auto major = built.pin ? cuda_major_in_name(built.pin->name) : std::nullopt) return major;
    if (built.library->name == "cudart") return built.version[0];
  }
  std::optional<unsigned> newest;
  for (const LoadedFile& file : launch.files) newest = std::max(newest, runtime_major_of(*file.binary, true));
  return newest ? newest : launch.required_cuda;
}

std::optional<unsigned> cuda_major_in(const std::vector<Requirement>& requirements) {
  std::optional<unsigned> newest;
  for (const Requirement& requirement : requirements) {
    if (library_of_wheel(requirement.name) != nullptr) newest = std::max(newest, cuda_major_in_name(requirement.name));
  }
  return newest;
}

}  // namespace gpudeps
