#include "trace/programs.h"

#include "fs/paths.h"
#include "fs/walk.h"
#include "packages/python_environment.h"
#include "trace/conclusion.h"

namespace gpudeps {
namespace {

void require_loadable(const std::string& path, const Binary& file) {
  if (file.state() == Binary::State::loadable) return;
  if (file.problem().empty()) throw InputError(path + ": it is an archive or an object file, which no loader opens");
  throw InputError(path + ": " + file.problem());
}

Launch trace_static_program(Launch launch, Binary& file) {
  launch.kind = Launch::Kind::static_program;
  launch.program = launch.subject;
  launch.files.push_back({&file, launch.subject});
  for (const auto& [library, banner] : file.mentions().banners) {
    launch.embedded.push_back({launch.subject, library, banner.version});
  }
  return launch;
}

Process start(Host& host, const std::string& path, const Binary& file) {
  try {
    if (is_program(file)) return {host, path};
    Process process(host, file.cpu().value_or(system_cpu()));
    process.open(path);
    return process;
  } catch (const InputError& error) {
    throw InputError(path + ": " + error.what());
  }
}

bool has_a_library(const Process& process) {
  return std::ranges::any_of(process.requests(), [](const Request& request) {
    return request.kind == Request::Kind::needed && parse_library_name(request.name);
  });
}

bool is_cross_compilers_folder(const std::string& path) {
  const std::string own = cpu_folder_name(system_cpu());
  return std::ranges::any_of(words(parent_of(path), "/"), [&](const std::string& name) {
    return has(name, "sysroot") ||
           (!has(name, own) && (has(name, "-linux-gnu") || name.ends_with("-linux") || name.starts_with("Linux_")));
  });
}

Launch blank_launch(const Binary& file, const std::string& path, Origin origin) {
  const bool is_library = file.state() == Binary::State::loadable ? !is_program(file) : has(name_of(path), ".so");
  return {is_library ? Launch::Kind::library : Launch::Kind::program, path, origin == Origin::named};
}

bool is_static_gpu_program(Binary& file) {
  return is_program(file) && file.cpu() == system_cpu() &&
         (file.device_sections().has_cuda || file.device_sections().has_hip);
}

bool may_be_linked(const std::string& path) {
  return !path.ends_with(".debug") && (has(name_of(path), ".so") || may_run(path));
}

}  // namespace

Launch trace_file(Host& host, const std::string& path, Origin origin, Thoroughness thoroughness) {
  open_file(path);
  Binary& file = *host.files.at(path);
  require_loadable(path, file);
  Launch launch = blank_launch(file, path, origin);
  if (is_program(file) && file.dynamic().interpreter.empty()) {
    launch = trace_static_program(std::move(launch), file);
    conclude(launch, host.files);
    return launch;
  }
  const Process process = start(host, path, file);
  if (origin == Origin::found)
    thoroughness.text_names = has_a_library(process) ? std::optional(Reach::guarded) : std::nullopt;
  Tracer(launch, thoroughness).trace(process, {}, plan_file(file, path, origin, has_a_library(process)));
  if (const Glibc& glibc = process.glibc(); !glibc.cache_problem().empty()) {
    launch.faults.push_back(
        {{FaultKind::damaged, glibc.cache_path(), "is " + glibc.cache_problem() + ", so the loader ignores it"},
         {Reach::always, Loss::nothing}});
  }
  conclude(launch, host.files);
  return launch;
}

Launch damaged_launch(Host& host, const std::string& path, Origin origin) {
  const Binary& file = *host.files.at(path);
  Launch launch = blank_launch(file, path, origin);
  launch.faults.push_back({reason_to_refuse(path, file)});
  return launch;
}

bool links_a_library(Host& host, const std::string& path) {
  return has_a_library(start(host, path, *host.files.at(path)));
}

Launch inspect_install(Host& host, const Install& install, Stakes stakes) {
  Launch launch{.kind = Launch::Kind::install,
                .subject = install.file,
                .install = install,
                .stakes = stakes,
                .cpu = system_cpu()};
  for (const FileFault& fault : faults_of(host.files, install, system_cpu())) {
    const bool is_meant = fault.kind == FaultKind::other_cpu && is_cross_compilers_folder(fault.file);
    launch.faults.push_back({fault, stakes.then(is_meant ? Loss::nothing : Loss::start)});
  }
  if (const auto mix = find_mix(host.files, install.files())) {
    launch.mixes.push_back({install.library, mix->first, mix->second, std::nullopt, "", stakes});
  }
  return launch;
}

Launch trace_install(Host& host, const Install& install, Interpreter* python, Thoroughness thoroughness) {
  Launch launch = inspect_install(host, install, {});
  if (python != nullptr) launch.environment = python->environment().prefix;
  Binary* file = host.files.at(install.file);
  if (file == nullptr || file->cpu() != system_cpu()) return launch;
  launch.build.platform = is_for_cuda(*install.library) ? Platform::cuda : Platform::rocm;
  if (file->is_archive()) launch.files.push_back({file, install.file});
  if (file->state() != Binary::State::loadable) return launch;
  Process process = python != nullptr ? python->process() : Process(host, system_cpu());
  process.also_search(install.folder);
  Tracer(launch, thoroughness).play(process, std::array{plan_install(install.file, python)});
  conclude(launch, host.files);
  return launch;
}

FoundFiles linked_files_below(Host& host, const std::string& folder) {
  FoundFiles found;
  std::set<const Binary*> seen;
  std::string environment;
  const auto collect = [&](const std::string& parent, const Strings& names) {
    // The walk goes depth first. An environment's files are judged as its interpreter loads them.
    if (!environment.empty() && is_below(parent, environment)) return;
    if (parent != folder && is_isolated_environment(parent)) {
      environment = parent;
      return;
    }
    for (const std::string& name : names) {
      const std::string path = join_path(parent, name);
      const auto library = parse_library_name(name);
      const bool is_an_install = library && library->library->has_module;
      if (is_an_install || !may_be_linked(path)) continue;
      Binary* file = host.files.at(path);
      if (file == nullptr || !seen.insert(file).second) continue;
      if (file->state() == Binary::State::unreadable) {
        found.unreadable.push_back({path, file->problem()});
      } else if (is_a_damaged_library(path, *file) && file->cpu().value_or(system_cpu()) == system_cpu()) {
        found.damaged.push_back(path);
      } else if (!file->dynamic().needed.empty() || is_static_gpu_program(*file)) {
        found.linked.push_back(path);
      }
    }
  };
  append(found.unreadable,
         Walk{collect, {"CMakeFiles", ".git", "site-packages", "dist-packages", "stubs"}}.run({folder}));
  return found;
}

}  // namespace gpudeps
