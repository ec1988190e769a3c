#include "rules/rule.h"
#include "target/driver_floors.h"
#include "trace/cuda_major.h"
#include "trace/labels.h"

namespace gpudeps::driver_too_old {
namespace {

constexpr std::string_view manual =
    R"(The driver is below [the oldest](gpus.md) that runs the CUDA release of something that loads, be
that a GPU library, a framework or a static runtime. It is also given for a driver from before the GPU existed. Where
only a stray copy of a library is for a later CUDA, the fix brings the right copy.

It is no fault if a newer `libcuda.so.1` loads over an old kernel driver.)";

/// A file that loads, and the CUDA that it was built with.
struct Demand {
  Version cuda;
  Detail evidence;
  std::string package;
  /// Less is lost where only some programs call the file.
  Loss loss = Loss::call;
};

/// A package may hold a file with a runtime for each CUDA, so only the earliest of those counts.
std::vector<Demand> demands_of(Facts& facts, const Launch& launch) {
  std::vector<Demand> demands;
  std::optional<Demand> earliest;
  for (const LoadedFile& file : launch.files) {
    const auto name = parse_library_name(file.path);
    if (!file.stakes.is_sure() || (name && (!is_for_cuda(*name->library) || is_driver(name->library)))) continue;
    const Release& release =
        name ? facts.host.files.release_of(file.path) : Release{std::nullopt, file.binary->static_runtime()};
    if (!release.platform_version) continue;
    const Demand demand{*release.platform_version, file_detail(facts, name ? "library" : "file", file.path),
                        file.borrowed_from, file.stakes.loss == Loss::feature ? Loss::feature : Loss::call};
    if (name || launch.kind != Launch::Kind::package) {
      demands.push_back(demand);
    } else if (!earliest || demand.cuda < earliest->cuda) {
      earliest = demand;
    }
  }
  if (earliest && !launch.build.version) demands.push_back(*earliest);
  if (launch.build.version)
    demands.insert(demands.begin(), {*launch.build.version, {"built for", "", "CUDA " + launch.build.version->text()}});
  return demands;
}

Detail driver_detail(const Driver& driver) {
  return {"driver", driver.source.starts_with('/') ? driver.source : "", driver.text, "from " + name_of(driver.source)};
}

void check_gpus(Facts& facts, const Launch& launch, const Driver& driver, Findings& findings) {
  for (const Gpu& gpu : facts.target.gpus(true)) {
    const auto floor = driver_for_gpu(gpu);
    if (!is_older(driver, floor)) continue;
    findings.add({.launch = &launch,
                  .cause = gpu.name(),
                  .message = fmt::format("{} needs driver {} or later, but the driver is {}", gpu.name(), floor->text(),
                                         driver.text),
                  .details = {driver_detail(driver)},
                  .remedies = {Advice{"install driver " + floor->text() + " or later"}},
                  .culprit = {"", {"driver"}},
                  .brief = "the driver is older than the GPU"});
  }
}

/// Whether the demand is that of a copy for another CUDA than the launch's. Then the cure is the right copy.
bool check_stray_copy(Facts& facts, const Launch& launch, const Demand& demand, const Driver& driver,
                      Findings& findings) {
  const auto load = std::ranges::find(launch.stack, demand.evidence.path, &Load::path);
  if (load == launch.stack.end() || load->path.empty() || !facts.copies.is_for_another_cuda(launch, load->path))
    return false;
  // A part is left to the finding for its main file, or for their mix.
  const auto is_its_stray_main = [&](const Load& main) {
    return main.library == load->library && main.is_main_file() && facts.copies.is_for_another_cuda(launch, main.path);
  };
  if (!load->part.empty()) {
    return std::ranges::any_of(launch.stack, is_its_stray_main) ||
           std::ranges::count(launch.mixes, load->library, &Mix::library) != 0;
  }
  const std::string title = title_of(*load->library, load->version);
  Finding finding{.launch = &launch,
                  .stakes = {Reach::always, demand.loss},
                  .cause = load->path,
                  .message = fmt::format("{} loads {}, which was built with CUDA {}, and is too new for driver {}",
                                         launch.title(), title, demand.cuda.text(), driver.text),
                  .details = {driver_detail(driver), loads_detail(*load)},
                  .remedies = {AddLibrary{load->library, load->name, load->asked_by, &launch}},
                  .culprit = culprit_for(facts.survey, {}, load->path, load->via),
                  .brief = "it loads " + title + ", which needs a later driver"};
  offer_copy(facts, *load, facts.copies.with_every_call(launch, *load), "fits", finding);
  findings.add(std::move(finding));
  return true;
}

/// The latest driver comes first, since it serves the others too.
using ByFloor = std::multimap<Version, Finding, std::greater<>>;

void check_cuda(Facts& facts, const Launch& launch, const Driver& driver, ByFloor& found, Findings& findings) {
  std::vector<Demand> demands = demands_of(facts, launch);
  const auto floor_of = [](const Demand& demand) { return driver_for_cuda(demand.cuda); };
  std::erase_if(demands, [&](const Demand& demand) { return !is_older(driver, floor_of(demand)); });
  if (const auto own = cuda_major_of(launch); own && !is_older(driver, driver_for_cuda({*own})))
    std::erase_if(demands, [&](const Demand& one) { return check_stray_copy(facts, launch, one, driver, findings); });
  if (demands.empty()) return;
  const auto most = std::ranges::max_element(demands, {}, floor_of);
  const auto floor = floor_of(*most);
  Finding finding = finding_for_build(facts, launch, most->package.empty() ? launch.subject : most->package, true);
  finding.stakes.loss = std::ranges::min(demands, {}, &Demand::loss).loss;
  const std::string& path = most->evidence.path;
  if (const auto name = parse_library_name(path)) {
    const std::string title = title_of(*name->library, facts.host.files.release_of(path).version);
    finding.message = launch.is_install() ? title : finding.message + " loads " + title + ", which";
    // Another build of a package does not replace a copy from outside its environment.
    if (!is_below(path, launch.environment)) finding.remedies.clear();
  }
  finding.message += fmt::format(" was built with CUDA {}, which needs driver {} or later, but the driver is {}",
                                 most->cuda.text(), floor->text(), driver.text);
  finding.brief = "it needs driver " + floor->text() + " or later";
  finding.details = {driver_detail(driver), most->evidence};
  // Where no other build can be named, the driver is the one cause.
  const bool has_builds = launch.package.known != nullptr && !finding.remedies.empty();
  (has_builds || !finding.follows.empty() ? finding.follows : finding.culprit.keys).emplace_back("driver");
  finding.remedies.insert(
      finding.remedies.begin(),
      Advice{fmt::format(
          "install driver {} or later (on data-centre GPUs, cuda-compat also serves), or use a build for an older CUDA",
          floor->text())});
  found.emplace(*floor, std::move(finding));
}

void check(Facts& facts, Findings& findings) {
  ByFloor found;
  for (const Launch& launch : facts.launches) {
    const auto driver = will_run(launch) && launch.is_for(true) ? driver_of(launch, facts.target) : std::nullopt;
    if (!driver) continue;
    check_gpus(facts, launch, *driver, findings);
    check_cuda(facts, launch, *driver, found, findings);
  }
  for (const auto& [floor, finding] : found) findings.add(finding);
}

}  // namespace

extern const Rule rule{"driver-too-old", {Reach::always, Loss::call}, "the driver is too old", manual, check};

}  // namespace gpudeps::driver_too_old
