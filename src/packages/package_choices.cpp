#include "packages/package_choices.h"

#include "fs/json_file.h"
#include "fs/paths.h"
#include "packages/build.h"

namespace gpudeps {
namespace {

/// What CuPy's wheel records of the NCCL that it was built for.
struct CupyBuild {
  std::string cuda;
  std::string nccl;
  std::string oldest_wheel;
  std::string file_name;
};

/// Nothing for a build that preloads nothing, such as conda's.
std::optional<CupyBuild> cupy_build(const InstalledPackages& packages) {
  const auto record = read_json(packages.file("cupy/.data/_wheel.json").value_or(""));
  const auto text = [&](const char* pointer) { return json_string(record, pointer); };
  if (!record.contains("nccl") || text("/packaging") == "conda") return std::nullopt;
  return CupyBuild{text("/cuda"), text("/nccl/version"), text("/nccl/min_pypi_version"), text("/nccl/filenames/0")};
}

/// CuPy's own search: the wheel for its CUDA major, what its installer tool downloaded, then the full name.
Strings cupy_search(const CupyBuild& build, const InstalledPackages& packages, const Machine& machine) {
  Strings files;
  const Distribution* wheel = packages.distribution("nvidia-nccl-cu" + split(build.cuda, ".")[0]);
  if (wheel != nullptr && release_of_wheel(wheel->version) >= release_of_wheel(build.oldest_wheel)) {
    files.push_back(wheel->site() + "/nvidia/nccl/lib/libnccl.so.2");
  }
  if (build.file_name.empty()) return files;
  const std::string named = machine.get("CUPY_CUDA_LIB_PATH");
  const std::string top = machine.absolute(named.empty() ? machine.get("HOME") + "/.cupy/cuda_lib" : named);
  for (const char* folder : {"lib", "lib64", "bin"}) {
    files.push_back(join({top, build.cuda, "nccl", build.nccl, folder, build.file_name}, "/"));
  }
  files.push_back(build.file_name);
  return files;
}

/// A value that Paddle's build wrote into its version module.
std::string paddle_setting(const InstalledPackages& packages, const std::string& name) {
  const auto path = packages.file("paddle/version/__init__.py");
  return path ? setting_in(read_text(*path).value_or(""), name) : "";
}

bool paddle_uses_wheels(const InstalledPackages& packages) {
  return paddle_setting(packages, "with_pip_cuda_libraries") == "ON";
}

/// Each name in the folder of the library's flag, then wherever the loader finds it.
Strings paddle_search(const InstalledPackages& packages, const Machine& machine, const std::string& library,
                      const Strings& names) {
  std::string folder = machine.get("FLAGS_" + library + "_dir");
  // A build that uses NVIDIA's wheels overwrites the flag when it is imported.
  if (paddle_uses_wheels(packages)) {
    folder = parent_of(packages.file("paddle").value_or("")) + "/nvidia/" + library + "/lib";
  }
  Strings choices;
  for (const std::string& name : names) {
    if (!folder.empty()) choices.push_back(machine.absolute(join_path(folder, name)));
    choices.push_back(name);
  }
  return choices;
}

Strings cupy_13_nccl(const InstalledPackages& packages, const Machine& machine, const Strings& /*what*/) {
  const auto build = cupy_build(packages);
  return build ? cupy_search(*build, packages, machine) : Strings{};
}

/// cuda-pathfinder's search: any wheel, conda's copy, the loader's, then the toolkit's.
Strings pathfinder(const InstalledPackages& packages, const Machine& machine, const Strings& what) {
  const std::string& name = what.at(0);
  Strings choices;
  for (const char* folder : {"nvidia/cu13/lib/", "nvidia/*/lib/"}) {
    if (const auto wheel = packages.file(folder + name)) add_once(choices, *wheel);
  }
  for (const std::string& prefix : machine.paths_in("CONDA_PREFIX", ""))
    choices.push_back(join({prefix, "lib", name}, "/"));
  choices.push_back(name);
  Strings homes = name.starts_with("libnccl") ? machine.paths_in("NCCL_HOME", "") : Strings{};
  append(homes, machine.paths_in(machine.get("CUDA_PATH").empty() ? "CUDA_HOME" : "CUDA_PATH", ""));
  for (const std::string& home : homes)
    append(choices, {join({home, "lib64", name}, "/"), join({home, "lib", name}, "/")});
  return choices;
}

Strings cupy_14_nccl(const InstalledPackages& packages, const Machine& machine, const Strings& what) {
  const auto build = cupy_build(packages);
  if (!build) return {};
  Strings choices = pathfinder(packages, machine, what);
  append(choices, cupy_search(*build, packages, machine));
  return choices;
}

Strings paddle_cublas(const InstalledPackages& packages, const Machine& machine, const Strings& /*what*/) {
  if (paddle_uses_wheels(packages)) {
    const std::string major = split(paddle_setting(packages, "cuda_version"), ".")[0];
    // Where a build for a later CUDA looks is not known.
    if (major != "11" && major != "12") return {};
    return paddle_search(packages, machine, "cublas", {"libcublas.so." + major});
  }
  const bool has_own_flag = release_of_wheel(packages.find("paddle").version) >= Version{3};
  return paddle_search(packages, machine, has_own_flag ? "cublas" : "cuda", {"libcublas.so"});
}

Strings paddle_cudnn(const InstalledPackages& packages, const Machine& machine, const Strings& /*what*/) {
  std::string name = "libcudnn.so";
  if (paddle_uses_wheels(packages)) {
    name += Version::parse(paddle_setting(packages, "cuda_version")) < Version{12, 3} ? ".8" : ".9";
  }
  Strings choices = paddle_search(packages, machine, "cudnn", {name});
  choices.push_back(machine.system_path("/usr/local/cuda/lib64/" + name));
  return choices;
}

Strings paddle_nccl(const InstalledPackages& packages, const Machine& machine, const Strings& /*what*/) {
  return paddle_search(packages, machine, "nccl",
                       paddle_uses_wheels(packages) ? Strings{"libnccl.so", "libnccl.so.2"} : Strings{"libnccl.so"});
}

/// Its header has the major of each. Where there is none, `what` has those of the releases that are known.
Strings tensorflow_cuda_libraries(const InstalledPackages& packages, const Machine& /*machine*/, const Strings& what) {
  const auto path = packages.file("tensorflow/include/third_party/gpus/cuda/cuda_config.h");
  const Strings header = words(path ? read_text(*path).value_or("") : "", " \t\r\n\"");
  Strings names = what;
  for (std::string& name : names) {
    const std::string stem = name.substr(0, name.find('.'));
    const auto macro = std::ranges::find(header, "TF_" + upper(replace_all(stem, "Lt", "").substr(3)) + "_VERSION");
    if (header.end() - macro > 1 && Version::parse(macro[1])) name = stem + ".so." + macro[1];
  }
  return names;
}

Strings vllm_collectives(const InstalledPackages& packages, const Machine& machine, const Strings& /*what*/) {
  if (std::string named = machine.get("VLLM_NCCL_SO_PATH"); !named.empty()) return {named};
  // It asks PyTorch which platform that was built for.
  const auto platform = declared_build(packages, packages.find("torch")).platform;
  if (platform == Platform::rocm) return {"librccl.so.1"};
  return platform == Platform::cuda ? Strings{"libnccl.so.2"} : Strings{};
}

}  // namespace

Action::Chooser chooser_named(const std::string& name) {
  static const std::map<std::string, Action::Chooser> choosers{
      {"cupy_13_nccl", cupy_13_nccl},   {"cupy_14_nccl", cupy_14_nccl},
      {"paddle_cublas", paddle_cublas}, {"paddle_cudnn", paddle_cudnn},
      {"paddle_nccl", paddle_nccl},     {"tensorflow_cuda_libraries", tensorflow_cuda_libraries},
      {"pathfinder", pathfinder},       {"vllm_collectives", vllm_collectives}};
  if (!choosers.contains(name)) throw FormatError("choose cannot be " + name);
  return choosers.at(name);
}

}  // namespace gpudeps
