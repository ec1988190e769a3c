#include "rules/verdict.h"

#include "rules/rule.h"
#include "trace/labels.h"

namespace gpudeps {
namespace {

/// The gravest finding that befalls a launch for sure, and the gravest that may, by its reach or by what it is used
/// for.
struct Worst {
  const Finding* sure = nullptr;
  Loss sure_loss = Loss::feature;
  const Finding* undecided = nullptr;
  Loss undecided_loss = Loss::speed;

  void note(const Finding& finding, Stakes stakes) {
    if (stakes.is_sure() && stakes.loss < sure_loss) std::tie(sure, sure_loss) = std::pair(&finding, stakes.loss);
    const bool may_befall_it = stakes.reach == Reach::unknown || (stakes.is_sure() && stakes.loss == Loss::feature);
    if (may_befall_it && stakes.loss < undecided_loss) {
      std::tie(undecided, undecided_loss) = std::pair(&finding, stakes.loss);
    }
  }
};

bool deserves_verdict(const Launch& launch, const Worst& worst) {
  if (launch.is_install() || launch.kind == Launch::Kind::process || !launch.importers.empty()) return false;
  if (launch.is_named) return true;
  if (launch.kind == Launch::Kind::library) return false;
  // An extension of a framework that fails is what people ask about, even if it has no GPU code of its own.
  const auto is_a_frameworks = [](const Load& load) { return load.is_borrowed; };
  return launch.build.platform || (worst.sure != nullptr && std::ranges::any_of(launch.stack, is_a_frameworks));
}

/// Whether a file fails that the package's import may or may not come to.
bool start_is_a_guess(const Launch& launch) {
  if (launch.package.known != nullptr && launch.package.known->has_known_import()) return false;
  return std::ranges::any_of(launch.faults, [](const Fault& fault) {
    return fault.stakes == Stakes{Reach::always, Loss::call} && !fault.reason.empty();
  });
}

std::string releases_in_use(const Launch& launch, const std::vector<Gpu>& gpus) {
  std::optional<Version> platform = launch.build.version;
  Strings libraries;
  for (const Load& load : launch.stack) {
    if (!load.is_main_file() || !load.stakes.is_sure() || !load.version) continue;
    const bool is_runtime = load.library->name == "cudart" || load.library->name == "amdhip64";
    if (is_runtime && (!platform || platform->size() == 1)) platform = load.version;
    if (load.library->has_module) add_once(libraries, title_of(*load.library, load.version));
  }
  Strings all{names_of(gpus)};
  if (platform) all.push_back((launch.is_for(true) ? "CUDA " : "HIP ") + platform->first(2).text());
  append(all, libraries);
  return join(all, ", ");
}

/// Whether all that it has for a GPU lies in files that will not load, or that it may not choose.
bool has_only_spare_gpu_files(const Launch& launch) {
  if (launch.package.known != nullptr) return false;
  const auto is_own_and_sure = [](const Load& load) {
    return !load.is_borrowed && load.stakes.is_sure() && (!load.path.empty() || is_driver(load.library));
  };
  return std::ranges::none_of(launch.stack, is_own_and_sure) &&
         std::ranges::none_of(launch.files, [](const LoadedFile& file) {
           const DeviceSections& sections = file.binary->device_sections();
           return file.stakes.is_sure() && (sections.has_cuda || sections.has_hip);
         });
}

/// For a launch in which nothing is sure to fail.
std::pair<std::optional<bool>, std::string> use_of_gpu(const Launch& launch, const Worst& worst, Target& target) {
  const std::optional<Platform> platform = launch.build.platform;
  if (!launch.turned_off_by.empty()) return {false, launch.turned_off_by + " names no GPU"};
  if (platform == Platform::cpu) return {false, "it is a build for the CPU"};
  if (platform == Platform::other) return {std::nullopt, "it is a build for a platform that gpudeps does not judge"};
  const bool is_nvidia = platform != Platform::rocm;
  const std::vector<Gpu>& gpus = target.gpus(is_nvidia);
  if (gpus.empty() && (platform || target.gpus(false).empty())) {
    if (target.is_described()) return {std::nullopt, "name the GPU with --gpu"};
    const auto barrier = target.local.barrier(is_nvidia);
    if (barrier && barrier->is_meant()) return {false, "no GPU is given to this process"};
    if (!target.local.obstacles().empty()) return {std::nullopt, target.local.obstacles().front()};
    if (target.has_gpu()) return {std::nullopt, "nothing tells which GPU this process will get; name it with --gpu"};
    return {false, "this machine has no GPU; name one with --gpu"};
  }
  if (!platform) return {std::nullopt, "it has no GPU code, and links no GPU library"};
  if (worst.undecided != nullptr) {
    const char* remark = worst.undecided_loss == Loss::feature ? "; only some programs come to that" : "";
    return {std::nullopt, worst.undecided->brief + remark};
  }
  if (has_only_spare_gpu_files(launch)) return {std::nullopt, "nothing that is sure to load uses a GPU"};
  const bool lacks_driver = is_nvidia && !driver_of(launch, target);
  return {true, releases_in_use(launch, gpus) + (lacks_driver ? ", if the driver is new enough" : "")};
}

Verdict verdict_on(const Launch& launch, const Worst& worst, Target& target) {
  Verdict verdict{.name = launch.subject, .built_for = launch.build.platform, .starts = true, .because = worst.sure};
  verdict.is_package = launch.kind == Launch::Kind::package && !has(launch.subject, "/");
  // What holds for a submodule need not hold for its distribution.
  if (verdict.is_package && launch.package.distribution && !has(launch.subject, "."))
    verdict.name = launch.package.distribution->name;
  if (verdict.is_package) verdict.version = launch.package.version;

  if (worst.undecided_loss == Loss::start || start_is_a_guess(launch)) verdict.starts = std::nullopt;
  if (worst.sure_loss == Loss::start) verdict.starts = false;
  // Without a GPU, what would have lost it is beside the point.
  if (worst.sure_loss == Loss::gpu && !target.has_gpu()) verdict.because = nullptr;
  if (verdict.because != nullptr) {
    verdict.uses_gpu = false;
    verdict.reason = verdict.because->brief;
    return verdict;
  }
  std::tie(verdict.uses_gpu, verdict.reason) = use_of_gpu(launch, worst, target);
  if (!verdict.starts && worst.undecided != nullptr) {
    verdict.reason = worst.undecided->brief;
    if (target.has_gpu()) verdict.uses_gpu = std::nullopt;
  }
  return verdict;
}

std::string code_of_wheel(const Launch& launch) {
  DeviceCode all;
  for (const LoadedFile& file : launch.files) {
    if (!file.borrowed_from.empty() || parse_library_name(file.path)) continue;
    const DeviceCode& code = file.binary->device_code();
    all.cuda.sass.insert(code.cuda.sass.begin(), code.cuda.sass.end());
    all.cuda.ptx.insert(code.cuda.ptx.begin(), code.cuda.ptx.end());
    all.gfx.insert(code.gfx.begin(), code.gfx.end());
  }
  return all.target_names().empty() ? "" : "; the wheel has code for " + join(all.target_names(), " ");
}

int rank_of(const Verdict& verdict) {
  if (verdict.starts == false) return 0;
  if (verdict.because != nullptr) return 1;
  return verdict.starts && verdict.uses_gpu ? 3 : 2;
}

}  // namespace

std::vector<Verdict> verdicts_on(Facts& facts, const std::vector<Finding>& findings) {
  std::map<const Launch*, Worst> worst;
  for (const Finding& finding : findings) {
    for (const auto& [launch, stakes] : finding.affects) worst[launch].note(finding, stakes);
  }
  // By environment and subject, the finding that stops a package which it imports.
  std::map<std::pair<std::string, std::string>, const Finding*> inherited;
  for (const Launch& launch : facts.launches) {
    for (const std::string& importer : worst[&launch].sure_loss == Loss::start ? launch.importers : Strings{})
      inherited.try_emplace({launch.environment, importer}, worst[&launch].sure);
  }
  std::vector<Verdict> verdicts;
  for (const Launch& launch : facts.launches) {
    if (!deserves_verdict(launch, worst[&launch])) continue;
    if (const Finding* finding = inherited[{launch.environment, launch.subject}]) worst[&launch].note(*finding, {});
    verdicts.push_back(verdict_on(launch, worst[&launch], facts.target));
    if (!launch.wheel.empty()) verdicts.back().reason += code_of_wheel(launch);
  }
  std::ranges::stable_sort(verdicts, {}, rank_of);
  return verdicts;
}

}  // namespace gpudeps
