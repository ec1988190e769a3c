#include "problems/gpu_code.h"

#include "fs/paths.h"
#include "target/driver_floors.h"
#include "trace/plugins.h"

namespace gpudeps {
namespace {

bool is_essential(const LoadedFile& file) {
  return std::ranges::any_of(known_packages(),
                             [&](const Package& known) { return matches_any(known.gpu_library, name_of(file.path)); });
}

/// Only the files that the catalog marks speak for a library. Others compile theirs as they run, or keep it elsewhere:
/// the one fatbin of cuFFT is for the oldest GPU.
bool speaks_for_its_library(const LibraryName& name) { return name.file().gpu_code; }

/// Debian's ROCm 5 is patched to give a GPU the code of the first of its instruction set.
bool maps_gpus(const Load& load) {
  return (load.name == "libamdhip64.so.5" || load.name == "librocblas.so.0") && parent_of(load.path).ends_with("-gnu");
}

/// HSA_OVERRIDE_GFX_VERSION applies to all GPUs, so they must agree. gfx1101 to gfx1103 are often taken for gfx1100.
std::optional<Gpu> stand_in_for(const std::vector<Gpu>& gpus) {
  std::vector<Gpu> firsts;
  for (const Gpu& gpu : gpus) {
    add_once(firsts, gpu.gfx.starts_with("gfx110") ? Gpu{0, "gfx1100"} : gpu.first_of_its_set());
  }
  return firsts.size() == 1 ? std::optional(firsts.front()) : std::nullopt;
}

/// Kernels that are meant for later GPUs, or for one model, are a way to be optional. A GPU that is later than all of
/// the code means a build that is too old.
bool is_meant_for_other_gpus(const DeviceCode& code, const Gpu& gpu) {
  const auto is_for_another = [&](const Sm& sm) { return sm.suffix != 0 || sm.number > gpu.sm; };
  return gpu.is_nvidia() ? !code.cuda.sass.empty() && std::ranges::all_of(code.cuda.sass, is_for_another)
                         : code.gfx.size() == 1;
}

class GapFinder {
 public:
  GapFinder(Host& host, Target& target) : host_(host), target_(target) {}

  std::vector<CodeGap> gaps_in(const Launch& launch) {
    const std::vector<Gpu> amd_gpus = launch.is_for(false) ? target_.gpus(false) : std::vector<Gpu>{};
    std::vector<CodeGap> gaps = gaps_for(launch, amd_gpus);
    const auto stand_in = gaps.empty() ? std::nullopt : stand_in_for(amd_gpus);
    const auto is_sure = [](const CodeGap& gap) { return gap.stakes.is_sure(); };
    if (stand_in && std::ranges::none_of(gaps_for(launch, {*stand_in}), is_sure)) {
      for (CodeGap& gap : gaps) gap.stand_in = stand_in;
    }
    return gaps;
  }

 private:
  struct Served {
    bool has_framework = false;
    /// Those with some file that every GPU can run. The subject's name is empty.
    std::set<std::string> packages;
  };

  std::vector<CodeGap> gaps_for(const Launch& launch, const std::vector<Gpu>& amd_gpus) {
    std::vector<CodeGap> gaps;
    Served served;
    for (const LoadedFile& file : launch.files) {
      if (auto gap = gap_in_kernels(launch, file, amd_gpus)) gaps.push_back(std::move(*gap));
      const auto name = parse_library_name(file.path);
      if (name && !speaks_for_its_library(*name)) continue;
      const DeviceSections& sections = file.binary->device_sections();
      if (!sections.has_cuda && !sections.has_hip) continue;
      CodeGap gap = gap_in(launch, file, amd_gpus);
      served.has_framework |= gap.is_essential;
      if (!gap.gpus.empty()) {
        gaps.push_back(std::move(gap));
      } else if (!name) {
        served.packages.insert(file.borrowed_from);
      }
    }
    for (CodeGap& gap : gaps) {
      if (is_optional(gap, served)) gap.stakes = gap.stakes.then(Reach::guarded);
    }
    return gaps;
  }

  static bool is_mapped(const Launch& launch, const Gpu& gpu, const std::function<bool(const Gpu&)>& has_code) {
    return std::ranges::any_of(launch.stack, maps_gpus) && has_code(gpu.first_of_its_set());
  }

  std::optional<CodeGap> gap_in_kernels(const Launch& launch, const LoadedFile& file, std::vector<Gpu> gpus) const {
    const auto folder = gpus.empty() ? std::nullopt : tensile_folder(host_.machine, file.path);
    if (!folder) return std::nullopt;
    const auto serves = [&](const Gpu& gpu) { return folder->serves(gpu); };
    std::erase_if(gpus, [&](const Gpu& gpu) { return serves(gpu) || is_mapped(launch, gpu, serves); });
    // rocBLAS aborts without them. hipBLASLt serves fewer GPUs by design, and its callers expect that.
    const Reach reach = name_of(file.path).starts_with("librocblas") ? Reach::always : Reach::guarded;
    if (gpus.empty()) return std::nullopt;
    return CodeGap{&launch, &file, gpus, {}, file.stakes.then({reach, Loss::call}), false, folder};
  }

  static bool is_optional(const CodeGap& gap, const Served& served) {
    if (gap.is_essential || gap.kernels) return false;
    const bool is_for_others = is_meant_for_other_gpus(gap.file->binary->device_code(), gap.gpus.front());
    if (const auto name = parse_library_name(gap.file->path)) {
      // Frameworks ship libraries such as cuSPARSELt that they call only on the GPUs that those serve.
      const bool is_backbone = opens_plugins(*name->library) || has_opened_parts(*name->library);
      return !is_backbone && served.has_framework && (is_for_others || site_folder_holding(gap.file->path));
    }
    const bool another_serves = served.packages.contains(gap.file->borrowed_from);
    return gap.launch->kind == Launch::Kind::package ? another_serves || is_for_others
                                                     : another_serves && is_for_others;
  }

  CodeGap gap_in(const Launch& launch, const LoadedFile& file, const std::vector<Gpu>& amd_gpus) {
    CodeGap gap{
        .launch = &launch, .file = &file, .stakes = file.stakes.then(Loss::call), .is_essential = is_essential(file)};
    const DeviceSections& sections = file.binary->device_sections();
    const auto own_cuda = host_.files.release_of(file.path).platform_version;
    const auto cuda = own_cuda ? own_cuda : runtime_of(launch);
    std::vector<Gpu> gpus = sections.has_cuda ? target_.gpus(true) : std::vector<Gpu>{};
    if (sections.has_hip) append(gpus, amd_gpus);
    for (const Gpu& gpu : gpus) {
      if (gpu.is_nvidia() && has_sass(*file.binary, gpu, cuda)) continue;
      const DeviceCode& code = file.binary->device_code();
      const auto runs = [&](const Gpu& one) { return one.can_run(code, cuda); };
      if (!(gpu.is_nvidia() ? code.has_cuda() : code.has_hip()) || is_mapped(launch, gpu, runs)) continue;
      const auto floor = gpu.is_nvidia() ? driver_to_compile(code, gpu, cuda) : std::nullopt;
      const auto driver = floor ? driver_of(launch, target_) : std::nullopt;
      const bool cannot_compile = driver && is_older(*driver, floor);
      if (cannot_compile) gap.driver_for_ptx = floor;
      if (cannot_compile || !runs(gpu)) gap.gpus.push_back(gpu);
    }
    return gap;
  }

  bool has_sass(Binary& file, const Gpu& gpu, const std::optional<Version>& cuda) {
    const auto [slot, is_new] = has_sass_.try_emplace({&file, gpu.sm});
    const auto fits = [&](const CudaCode& code) { return gpu.can_run({{code.sass, {}}}, cuda); };
    if (is_new) slot->second = fits(file.device_code_until(fits).cuda);
    return slot->second;
  }

  /// The first driver that reads some PTX which the GPU can run.
  static std::optional<Version> driver_to_compile(const DeviceCode& code, const Gpu& gpu,
                                                  const std::optional<Version>& cuda) {
    uint32_t earliest = UINT32_MAX;
    for (const auto& ptx : code.cuda.ptx) {
      if (gpu.can_run({{{}, {ptx}}}, cuda)) earliest = std::min(earliest, ptx.second);
    }
    return earliest == UINT32_MAX ? std::nullopt : driver_for_ptx({earliest >> 16, earliest & 0xffff});
  }

  static std::optional<Version> runtime_of(const Launch& launch) {
    const auto runtime = std::ranges::find(launch.stack, find_library("cudart"), &Load::library);
    return runtime == launch.stack.end() || !runtime->version ? launch.build.version : runtime->version;
  }

  Host& host_;
  Target& target_;
  std::map<std::pair<const Binary*, uint32_t>, bool> has_sass_;
};

}  // namespace

std::vector<CodeGap> find_code_gaps(const Survey& survey, Target& target) {
  GapFinder finder(survey.host, target);
  std::vector<CodeGap> gaps;
  for (const Launch& launch : survey.launches) {
    // A display chip is no reason to want a GPU build, but a build for ROCm takes it.
    const bool meets_a_gpu = launch.is_for(false) ? !target.gpus(false).empty() || target.has_gpu()
                                                  : launch.is_for(true) && target.has_gpu();
    if (will_run(launch) && meets_a_gpu) append(gaps, finder.gaps_in(launch));
  }
  std::ranges::stable_partition(gaps, &CodeGap::is_essential);
  return gaps;
}

std::optional<Driver> driver_of(const Launch& launch, Target& target) {
  for (const DriverLoad& driver : launch.drivers) {
    if (!driver.load.part.empty() || !driver.file || !driver.file->release) continue;
    // Another machine brings its own library, but cuda-compat travels with the image.
    const auto& named = target.named_driver();
    const bool is_later = named && driver.file->release->branch > named->branch;
    if (target.has_own_driver() || (driver.file->is_forward_compatible && is_later)) return driver.file->release;
  }
  return target.named_driver() ? target.named_driver() : target.local.kernel_driver();
}

}  // namespace gpudeps
