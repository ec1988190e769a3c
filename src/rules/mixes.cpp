#include "rules/mixes.h"

namespace gpudeps {
namespace {

/// Where the folder of the mix's first file has what `path` is of the library; empty if it is no such file.
std::string own_copy_of(const Mix& mix, const std::string& path) {
  const auto name = parse_library_name(path);
  if (!name || name->library != mix.library) return {};
  const unsigned major = name->major().value_or(soname_major(*mix.library, mix.first.version));
  return join_path(parent_of(mix.first.path), soname_of(*mix.library, name->part, major));
}

Remedy remedy_for_mix(Host& host, const Launch& launch, const Mix& mix) {
  const std::string own_folder = parent_of(mix.first.path);
  const std::string other_folder = parent_of(mix.second.path);
  const std::string own_part = own_copy_of(mix, mix.second.path);
  if (host.real(own_folder) == host.real(other_folder) || host.files.at(own_part) == nullptr)
    return Repair{mix.first.path};
  if (mix.via == Via::preload_variable) {
    Strings parts{own_part};
    for (const std::string& entry : words(host.machine.get("LD_PRELOAD"), " :")) {
      if (const std::string part = own_copy_of(mix, entry); host.files.at(part) != nullptr) add_once(parts, part);
    }
    return Preload{parts};
  }
  if (mix.via == Via::rpath || mix.via == Via::preload_file || launch.secure) {
    return Advice{
        fmt::format("link {} with {} alone on its search path, and not {}", launch.subject, own_folder, other_folder)};
  }
  // A file that a package opens by its path comes in whatever the search path says.
  if (mix.via == Via::path) return Advice{fmt::format("keep only one of {} and {}", own_folder, other_folder)};
  return PutOnLibraryPath{{own_folder}};
}

}  // namespace

Finding finding_for_mix(Facts& facts, const Launch& launch, const Mix& mix) {
  Host& host = facts.host;
  const std::string other_folder = parent_of(mix.second.path);
  Finding finding{&launch,
                  mix.stakes,
                  host.real(parent_of(mix.first.path)) + " " + host.real(other_folder),
                  fmt::format("{} will run with {} of {}, from {}", title_of(*mix.library, mix.first.version),
                              name_of(mix.second.path), mix.second.version.text(), other_folder),
                  {{"file", mix.first.path, mix.first.version.text(), ""},
                   {"mixed with", mix.second.path, mix.second.version.text(), via_text(mix.via)}},
                  {remedy_for_mix(host, launch, mix)},
                  culprit_for(facts.survey, launch, mix.second.path, mix.via)};
  if (!mix.first_call.empty()) {
    finding.message += ", when " + mix.first_call + " is the first call";
    finding.details.push_back({"first call", "", "", mix.first_call});
  }
  return finding;
}

}  // namespace gpudeps
