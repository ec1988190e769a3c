#include "rules/rocm.h"
#include "rules/rule.h"

namespace gpudeps::no_gpu_code {
namespace {

constexpr std::string_view manual =
    R"(A file that loads has no SASS, PTX or gfx code that this GPU can run, by [these rules](gpus.md). It
is also given where the file has only PTX for it, of a later version than the driver reads, and where rocBLAS
will not find its kernels for the GPU.

It is a note for optional kernels that are meant for other GPUs, and no fault if a variable hides the GPU.)";

std::string targets_of(const DeviceCode& code) {
  const Strings targets = code.target_names();
  return targets.empty() ? "no .kpack file" : join(targets, " ");
}

/// Where the kernels are not looked for in the library's own folder, that is the cause.
void blame_folder(Facts& facts, const CodeGap& gap, Finding& finding) {
  const TensileFolder& folder = *gap.kernels;
  const std::string targets = join(folder.targets(), " ");
  finding.details.back() = {"kernels", folder.path, "", targets.empty() ? "has none" : "has " + targets};
  if (!folder.variable.empty()) finding.details.push_back({"named by", "", "", folder.variable});
  const auto serves_from = [&](const std::string& path) {
    return std::ranges::all_of(gap.gpus, [&](const Gpu& gpu) { return tensile_folder({}, path)->serves(gpu); });
  };
  const std::string real = join_path(parent_of(facts.host.real(gap.file->path)), name_of(gap.file->path));
  if (serves_from(gap.file->path) || (targets.empty() && !folder.variable.empty() && !serves_from(real))) {
    finding.remedies = {ShellLine{"unset " + folder.variable}};
  } else if (serves_from(real)) {
    const std::string variable = upper(parse_library_name(real)->library->name) + "_TENSILE_LIBPATH";
    finding.remedies = {SetVariable{variable, tensile_folder({}, real)->path}};
  } else if (targets.empty() && !has(real, amd_wheel_folder)) {
    finding.remedies = {Repair{real}};
  }
}

/// What can be done about an AMD GPU short of another build, if anything.
std::optional<Remedy> amd_remedy(Facts& facts, const CodeGap& gap) {
  const std::string gpu = gap.gpus.front().processor();
  if (gap.gpus.size() < facts.target.gpus(false).size() && !facts.target.is_described()) {
    return Advice{"hide " + names_of(gap.gpus) + ": list the other GPUs in ROCR_VISIBLE_DEVICES, counted from 0"};
  }
  if (!gap.file->binary->device_code().kpack_paths.empty() || (gap.kernels && has(gap.file->path, amd_wheel_folder))) {
    const char* wheel = gap.is_essential ? "amd-torch-device-" : "rocm-sdk-device-";
    return Advice{fmt::format("if there is a wheel {}{}, install it {}", wheel, gpu, from_amds_index)};
  }
  // With the variable set, the GPU's own name is not the one at hand.
  const std::string variable = "HSA_OVERRIDE_GFX_VERSION";
  if (!gap.stand_in || facts.host.machine.environment.contains(variable)) return std::nullopt;
  const std::string& name = gap.stand_in->gfx;
  const std::string value = fmt::format("{}.{}.0", name.substr(3, name.size() - 5), name[name.size() - 2]);
  if (gap.gpus.front().first_of_its_set() == gap.stand_in) return SetVariable{variable, value};
  return Advice{fmt::format("use a build with code for {}, or try {}={}, which often works but is not assured", gpu,
                            variable, value)};
}

void check_gap(Facts& facts, const CodeGap& gap, Findings& findings) {
  const Launch& launch = *gap.launch;
  const LoadedFile& file = *gap.file;
  const DeviceCode& code = file.binary->device_code();
  const std::string gpus = names_of(gap.gpus);
  Finding finding = finding_for_build(facts, launch, file.borrowed_from.empty() ? launch.subject : file.borrowed_from,
                                      gap.gpus.front().is_nvidia());
  finding.stakes = gap.stakes;
  const auto name = parse_library_name(file.path);
  const std::string title =
      name ? title_of(*name->library, facts.host.files.release_of(file.path).version) : name_of(file.path);
  if (launch.is_install()) finding.message = title;
  if (!launch.is_install() && (name || (launch.kind != Launch::Kind::package && file.path != launch.program))) {
    finding.cause += file.path;
    finding.message += " loads " + title + ", which";
  }
  finding.message += gap.kernels ? " will find no kernels for " + gpus : " has no code that " + gpus + " can run";
  finding.brief = "it has no code for " + gpus;
  finding.details = {file_detail(facts, name ? "library" : "file", file.path), {"has", "", "", targets_of(code)}};

  // Another build of a package does not replace a copy from outside its environment.
  const bool is_foreign = name && (launch.environment.empty() || !is_below(file.path, launch.environment));
  if (is_foreign) {
    finding.culprit.keys = {file_key(facts.host, file.path)};
    if (!is_for_cuda(*name->library)) finding.culprit.keys.emplace_back(rocm_key);
    finding.follows.clear();
    finding.remedies = {Advice{fmt::format(
        "replace {} by a build with code for {}; gpudeps inspect shows what a file has code for", title, gpus)}};
  }
  if (gap.driver_for_ptx) {
    finding.message += ": its PTX needs driver " + gap.driver_for_ptx->text() + " or later";
    finding.remedies.insert(finding.remedies.begin(),
                            Advice{fmt::format("install driver {} or later, or a build with SASS for {}",
                                               gap.driver_for_ptx->text(), gpus)});
  }
  if (const auto remedy = gap.gpus.front().is_nvidia() ? std::nullopt : amd_remedy(facts, gap)) {
    finding.remedies = {*remedy};
  }
  if (gap.kernels) blame_folder(facts, gap, finding);
  findings.add(std::move(finding));
}

void check(Facts& facts, Findings& findings) {
  for (const CodeGap& gap : facts.code_gaps) check_gap(facts, gap, findings);
}

}  // namespace

extern const Rule rule{"no-gpu-code", {Reach::always, Loss::call}, "it has no code for this GPU", manual, check};

}  // namespace gpudeps::no_gpu_code
