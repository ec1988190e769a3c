#include "rules/rocm.h"

namespace gpudeps {
namespace {

/// The majors of the ROCms on this machine, wherever they lie.
Strings rocms_at_hand(Facts& facts, const Launch& launch) {
  Strings titles;
  const Process plain(facts.host, launch.cpu);
  for (unsigned major = 4; major <= 10; ++major) {
    const std::string name = soname_of(*find_library("amdhip64"), "", major);
    if (plain.locate(name, 0) || facts.copies.held(name)) titles.push_back(fmt::format("ROCm {}", major));
  }
  return titles;
}

}  // namespace

Advice how_to_install_rocm(Facts& facts, const Launch& launch, const std::string& rocm) {
  if (!launch.environment.empty()) {
    for (const Requirement& requirement :
         facts.survey.interpreter(launch.environment).requirements_of(launch.package)) {
      if (requirement.name != "rocm") continue;
      return {fmt::format("install rocm[libraries]{} {}", requirement.specifiers, from_amds_index)};
    }
  }
  return {
      fmt::format("install {} with its libraries, from AMD or your distribution, and put its lib folder first on "
                  "LD_LIBRARY_PATH",
                  rocm)};
}

bool is_rocms(const Load& load) {
  if (load.library != nullptr) return !is_for_cuda(*load.library);
  return matches_any({"librocm*", "librocprof*", "libhip*", "libamd_*", "libhsa*", "libmigraphx*"}, load.name);
}

void blame_rocm(Facts& facts, const Failure& failure, Finding& finding) {
  const Launch& launch = *failure.launch;
  // The first to ask is the subject itself, and HIP's SONAME has ROCm's major.
  const auto hip = std::ranges::find(launch.stack, find_library("amdhip64"), &Load::library);
  if (hip == launch.stack.end()) return;
  const auto release =
      hip->version ? hip->version->first(2) : parse_library_name(hip->name).value_or(LibraryName{}).suffix;
  const std::string rocm(trim("ROCm " + text_or(release, "")));
  Strings names;
  bool is_absent = false;
  for (const Failure& other : facts.failures) {
    if (other.launch != &launch || other.kind != FaultKind::not_found || !is_rocms(other.load)) continue;
    is_absent |= other.load.name == hip->name && !other.is_off_the_path();
    if (!other.is_off_the_path() && other.stakes == failure.stakes) add_once(names, other.load.name);
  }
  finding.cause = rocm;
  finding.message = fmt::format("{} needs all of {}, but it lacks {}", launch.title(), rocm, some_of(names, 4));
  finding.details = {{"needed by", finding.details.front().path}};
  finding.remedies = {how_to_install_rocm(facts, launch, rocm)};
  finding.culprit = {"", {rocm_key}};
  if (!is_absent) return;

  const Strings others = rocms_at_hand(facts, launch);
  finding.message = fmt::format("{} needs {}, which is not installed{}", launch.title(), rocm,
                                others.empty() ? "" : "; there is only " + some_of(others));
  finding.brief = rocm + " is not installed";
  finding.details.insert(finding.details.begin(), {"lacks", "", "", some_of(names, 4)});
  // What the other ROCm has under the same names is no cure.
  for (const Failure& other : facts.failures) {
    if (other.launch == &launch && is_rocms(other.load)) append(finding.culprit.keys, other.culprit.keys);
  }
}

}  // namespace gpudeps
