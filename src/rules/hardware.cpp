// Whether the GPUs and the driver can run what loads.
#include "rules/hardware.h"

#include <fmt/format.h>

namespace gpudeps {
namespace {

bool is_runtime(const Library& library) { return library.name == "cudart" || library.name == "amdhip64"; }

std::vector<CopyInUse> copies_in_use(Survey& survey) {
  std::vector<CopyInUse> copies;
  const auto add = [&](CopyInUse copy) {
    const auto is_same = [&](const CopyInUse& known) {
      return known.code_file == copy.code_file && known.libcuda == copy.libcuda && known.need <= copy.need;
    };
    if (std::ranges::none_of(copies, is_same)) copies.push_back(std::move(copy));
  };
  for (const Launch& launch : survey.launches) {
    for (const Load& load : launch.stack) {
      // The runtime tells the CUDA of a program that has none of the others.
      if (load.path.empty() || !load.part.empty() || (!load.library->is_primary && !is_runtime(*load.library)))
        continue;
      CopyInUse copy{load.library, load.path, load.path, load.libcuda, load.need};
      for (const Load& part : launch.loads) {
        if (copy.code_file == load.path && part.needed_by == load.path && !part.path.empty() &&
            part.library == load.library && file_of(*part.library, part.part).gpu_code) {
          copy.code_file = part.path;
        }
      }
      add(copy);
    }
  }
  for (const Install& install : survey.installs) {
    if (install.file.ends_with(".a")) add({install.library, install.file, install.file, "", Need::required});
  }
  return copies;
}

/// The first driver that runs a CUDA release, by NVIDIA's release notes. From CUDA 11 on, any driver of a major's first
/// branch runs all of that major. A later major needs at least what the last one here does.
std::optional<Version> driver_floor(const Version& cuda) {
  const std::array<std::pair<Version, Version>, 9> floors{{{{13}, {580}},
                                                           {{12}, {525}},
                                                           {{11}, {450}},
                                                           {{10, 2}, {440, 33}},
                                                           {{10, 1}, {418, 39}},
                                                           {{10, 0}, {410, 48}},
                                                           {{9, 2}, {396, 26}},
                                                           {{9, 1}, {390, 46}},
                                                           {{9, 0}, {384, 81}}}};
  const auto* floor = std::ranges::find_if(floors, [&](const auto& row) { return row.first <= cuda; });
  return floor == floors.end() ? std::nullopt : std::optional(floor->second);
}

std::optional<Version> cuda_of(Survey& survey, const CopyInUse& copy) {
  const Release& release = survey.host.files.release_of(copy.code_file);
  return is_runtime(*copy.library) ? release.version : release.platform_version;
}

void check_driver(Survey& survey, const CopyInUse& copy, const Driver& driver, Findings& findings) {
  const Release& release = survey.host.files.release_of(copy.code_file);
  const auto cuda = cuda_of(survey, copy);
  const auto least = cuda ? driver_floor(*cuda) : std::nullopt;
  // A driver that is named by its branch alone may be any of that branch.
  const auto version = Version::parse(driver.text);
  if (!least || !version || *version >= least->first(version->size())) return;
  const std::string floor = least->text();
  findings.add(
      {"driver-too-old",
       severity_for(copy.need),
       driver.text,
       fmt::format("{} was built with CUDA {}, which needs driver {} or later, but the driver is {}",
                   title_of(*copy.library, release.version), cuda->text(), floor, driver.text),
       {{"driver", driver.source.starts_with('/') ? driver.source : "", driver.text, "from " + name_of(driver.source)},
        {"library", copy.path, text_or(release.version, ""), fmt::format("needs driver {}", floor)}},
       {Advice{fmt::format("install driver {} or later (on data-centre GPUs, cuda-compat-{}-{} also serves), or a "
                           "build of {} for an older CUDA",
                           floor, (*cuda)[0], (*cuda)[1], copy.library->title)}}});
}

void check_override(const Machine& machine, const std::string& variable, Findings& findings) {
  const std::string value = machine.get(variable);
  const auto numbers = Version::parse(trim(value));
  const bool lacks_only_the_last = numbers && numbers->size() == 2 && (*numbers)[0] <= 63 && (*numbers)[1] <= 255;
  findings.add(
      {"invalid-variable",
       Severity::error,
       variable,
       fmt::format("{} is '{}', but the ROCm runtime finds no GPU unless that is three numbers, such as 11.0.0",
                   variable, value),
       {},
       {lacks_only_the_last ? Remedy(SetVariable{variable, numbers->text() + ".0"}) : ShellLine{"unset " + variable}}});
}

}  // namespace

const std::vector<Gpu>& TargetMachine::gpus(bool is_nvidia) {
  if (!described_.gpus.empty()) return described_.gpus;
  if (!local_gpus_.contains(is_nvidia)) local_gpus_[is_nvidia] = is_nvidia ? local.nvidia_gpus() : local.amd_gpus();
  return local_gpus_[is_nvidia];
}

std::optional<Driver> TargetMachine::driver(const std::string& libcuda) {
  if (described_.driver) return described_.driver;
  const auto user_mode = libcuda.empty() ? std::nullopt : Driver::of_libcuda(libcuda);
  return user_mode ? user_mode : local.kernel_driver();
}

void check_hardware(Survey& survey, const Target& described, Findings& findings) {
  std::vector<CopyInUse> copies = copies_in_use(survey);
  // One old driver is one finding, and the library that asks the most of it gives the words.
  std::ranges::stable_sort(copies, std::greater(), [&](const CopyInUse& copy) { return cuda_of(survey, copy); });
  TargetMachine target(survey.hardware, described);
  check_own_code(survey, target, findings);
  Strings unknown;
  bool uses_rocm = false;
  for (const CopyInUse& copy : copies) {
    const bool is_cuda = is_for_cuda(*copy.library);
    if (target.gpus(is_cuda).empty()) add_once(unknown, is_cuda ? "NVIDIA GPU" : "AMD GPU");
    if (!is_runtime(*copy.library)) check_library_code(survey, copy, target, findings);
    uses_rocm = uses_rocm || !is_cuda;
    if (!is_cuda) continue;

    const auto driver = target.driver(copy.libcuda);
    if (driver) check_driver(survey, copy, *driver, findings);
    if (!driver) add_once(unknown, "driver version");
  }
  for (const std::string& variable : uses_rocm ? target.local.invalid_variables() : Strings{}) {
    check_override(survey.host.machine, variable, findings);
  }
  Strings sentences = target.local.obstacles();
  if (copies.empty() || (unknown.empty() && sentences.empty())) return;
  if (!unknown.empty())
    sentences.push_back("no " + join(unknown, " and no ") + " could be read here, so those checks were left out");
  findings.add({"unknown-hardware",
                Severity::note,
                "",
                join(sentences, "; "),
                {},
                {Advice{"describe the target machine, as in: gpudeps doctor --gpu sm_90 --driver 580.65.06"}}});
}

}  // namespace gpudeps
