// Whether what loads has code for the GPUs.
#include <fmt/format.h>

#include "packages/packages.h"
#include "rules/hardware.h"

namespace gpudeps {
namespace {

bool is_for(const Gpu& gpu, const DeviceCode& code) { return gpu.is_nvidia() ? code.has_cuda() : code.has_hip(); }

/// A file with no code for a vendor says nothing about that vendor's GPUs.
std::vector<Gpu> gpus_without_code(const DeviceCode& code, const std::optional<Version>& cuda, TargetMachine& target) {
  std::vector<Gpu> lacking;
  for (const bool is_nvidia : {true, false}) {
    if (is_nvidia ? !code.has_cuda() : !code.has_hip()) continue;
    for (const Gpu& gpu : target.gpus(is_nvidia)) {
      // The GPUs that were named may be of either vendor.
      if (gpu.is_nvidia() == is_nvidia && !gpu.can_run(code, cuda)) add_once(lacking, gpu);
    }
  }
  return lacking;
}

Finding no_code_finding(Host& host, const std::string& title, Binary& file, const Detail& detail,
                        const std::vector<Gpu>& lacking) {
  const DeviceCode& code = file.device_code();
  Strings targets = code.sass_names();
  append(targets, code.ptx_names());
  targets.insert(targets.end(), code.gfx.begin(), code.gfx.end());
  targets.insert(targets.end(), code.kpack_gfx.begin(), code.kpack_gfx.end());
  Strings gpus;
  for (const Gpu& gpu : lacking) gpus.push_back(gpu.name());
  const std::string names = join(gpus, " and ");
  return Finding{
      "no-gpu-code",
      Severity::error,
      host.real(detail.path),
      fmt::format("{} has no precompiled code that {} can run", title, names),
      {detail, {"has", "", "", targets.empty() ? "no .kpack file" : join(targets, " ")}},
      {Advice{
          code.kpack_paths.empty()
              ? fmt::format("replace {} by a build with code for {}; gpudeps inspect shows what a file has code for",
                            title, names)
              : "install the wheel rocm-sdk-device-" + split(gpus.front(), ":")[0]}}};
}

/// The files of one Python package, or one file that is in none.
struct CodeGroup {
  std::vector<Binary*> files;
  const Launch* launch = nullptr;
  /// The file that a framework cannot use a GPU without.
  Binary* essential = nullptr;
  /// It is the program or library that was launched.
  bool is_subject = false;
};

/// By environment and name.
using CodeGroups = std::map<std::pair<std::string, std::string>, CodeGroup>;

/// Each file counts once, however many launches load it.
CodeGroups code_groups(Survey& survey) {
  CodeGroups groups;
  std::set<const Binary*> seen;
  for (const Launch& launch : survey.launches) {
    for (const Binary* reached : launch.reached) {
      const std::string& path = reached->path();
      if (!seen.insert(reached).second || parse_library_name(path)) continue;
      const auto is_its_gpu_library = [&](const Package& row) { return matches_any(row.gpu_library, name_of(path)); };
      const auto framework = std::ranges::find_if(known_packages(), is_its_gpu_library);
      const auto site = site_folder_holding(survey.host.tidy(path));
      std::string name;
      if (framework != known_packages().end()) {
        name = framework->import_name;
      } else if (site) {
        name = words(survey.host.tidy(path).substr(site->size()), "/.").at(0);
      } else if (reached == survey.host.files.at(launch.subject)) {
        name = launch.subject;
      } else {
        continue;
      }
      CodeGroup& group = groups[{launch.environment, name}];
      if (group.launch == nullptr || launch.subject == name) group.launch = &launch;
      group.is_subject = framework == known_packages().end() && !site;
      group.files.push_back(survey.host.files.at(path));
      if (framework != known_packages().end()) group.essential = group.files.back();
    }
  }
  return groups;
}

/// Kernels that are meant for later GPUs, or for one model, are a package's way to be optional. A GPU that is later
/// than all of the code means a build that is too old.
bool is_meant_for_other_gpus(const DeviceCode& code, const Gpu& gpu) {
  const auto is_for_another = [&](const Sm& sm) { return sm.suffix != 0 || sm.number > gpu.sm; };
  return gpu.is_nvidia() ? std::ranges::all_of(code.cuda.sass, is_for_another) : code.gfx.size() == 1;
}

void check_group(Survey& survey, const std::string& name, CodeGroup& group, TargetMachine& target, Findings& findings) {
  std::optional<Version> cuda;
  for (const Load& load : group.launch->stack) {
    if (load.library->name == "cudart") cuda = load.version;
  }
  if (group.essential != nullptr) group.files = {group.essential};
  std::ranges::sort(group.files, {}, &Binary::path);
  // A GPU is lost to the package if none of its files has code for it.
  std::optional<std::vector<Gpu>> lacking;
  Binary* example = nullptr;
  bool is_optional = group.essential == nullptr && !group.is_subject;
  for (Binary* file : group.files) {
    const DeviceCode& code = file->device_code();
    if (!file->problem().empty() || (!code.has_cuda() && !code.has_hip())) continue;
    const std::vector<Gpu> own = gpus_without_code(code, cuda, target);
    if (!lacking) lacking = own;
    std::erase_if(*lacking, [&](const Gpu& gpu) { return is_for(gpu, code) && !contains(own, gpu); });
    if (lacking->empty()) return;
    if (example == nullptr) example = file;
    is_optional = is_optional && is_meant_for_other_gpus(code, lacking->front());
  }
  if (!lacking) return;
  const std::string& environment = group.launch->environment;
  const std::string version = environment.empty() ? "" : survey.interpreter(environment).packages().find(name).version;
  Finding finding = no_code_finding(survey.host, version.empty() ? name : name + " " + version, *example,
                                    {"file", survey.host.tidy(example->path()), "", ""}, *lacking);
  if (is_optional) finding.severity = Severity::note;
  findings.add(std::move(finding));
}

}  // namespace

void check_library_code(Survey& survey, const CopyInUse& copy, TargetMachine& target, Findings& findings) {
  if (target.gpus(is_for_cuda(*copy.library)).empty()) return;
  Binary& file = *survey.host.files.at(copy.code_file);
  const DeviceCode& code = file.device_code();
  if (!file.problem().empty()) {
    check_damaged_subject(survey, copy.code_file, findings);
    return;
  }
  const Release& release = survey.host.files.release_of(copy.code_file);
  const std::vector<Gpu> lacking = gpus_without_code(code, release.platform_version, target);
  if (lacking.empty()) return;
  Finding finding = no_code_finding(survey.host, title_of(*copy.library, release.version), file,
                                    {"library", copy.code_file, text_or(release.version, ""), ""}, lacking);
  finding.severity = severity_for(copy.need);
  findings.add(std::move(finding));
}

void check_own_code(Survey& survey, TargetMachine& target, Findings& findings) {
  if (target.gpus(true).empty() && target.gpus(false).empty()) return;
  for (auto& [key, group] : code_groups(survey)) check_group(survey, key.second, group, target, findings);
}

}  // namespace gpudeps
