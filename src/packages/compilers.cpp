#include "packages/compilers.h"

#include "fs/byte_search.h"
#include "fs/paths.h"

namespace gpudeps {
namespace {

std::optional<Version> release_of_nvcc(const std::string& path) {
  if (!is_file(path) || denied_at(path)) return std::nullopt;
  const Region file = open_file(path);
  const Strings banner{"Cuda compilation tools, release "};
  std::optional<Version> release;
  // The text lies in the second half of some 30 MB.
  for (const Region& part : {file.from(file.size() / 2), file}) {
    search(part, banner, [&](uint64_t offset) {
      release = Version::leading(part.peek(offset + banner[0].size(), 16), 2);
      return !release;
    });
    if (release) break;
  }
  return release;
}

std::optional<unsigned> number_following(std::string_view text, std::string_view mark) {
  return major_of(Version::after(text, mark, 1));
}

/// From a name such as x86_64-linux-gnu-gcc-12, else from the one release whose own files lie in its prefix.
std::optional<unsigned> major_of_compiler(const std::string& real, bool is_clang) {
  const std::string name = name_of(real);
  if (const auto major = number_following(name, "-")) return major;
  // A wrapper such as ccache may start any compiler.
  if (!is_clang && !name.ends_with("gcc") && !name.ends_with("g++")) return std::nullopt;
  const Strings folders = glob_below(parent_of(parent_of(real)), is_clang ? "lib*/clang/[0-9]*" : "lib/gcc/*/[0-9]*");
  return folders.size() == 1 ? number_following(folders[0], "/") : std::nullopt;
}

}  // namespace

Nvcc nvcc_for_extensions(const Machine& machine) {
  Nvcc nvcc{machine.find_program("nvcc").value_or(machine.system_path("/usr/local/cuda/bin/nvcc"))};
  for (const char* variable : {"CUDA_PATH", "CUDA_HOME"}) {
    if (!machine.get(variable).empty()) nvcc = {machine.absolute(machine.get(variable) + "/bin/nvcc"), variable};
  }
  nvcc.release = release_of_nvcc(nvcc.path);
  return nvcc;
}

HostCompiler host_compiler_of(const Machine& machine, const Nvcc& nvcc) {
  const std::string folder = parent_of(real_path(nvcc.path));
  // nvcc puts its own folder in front of PATH.
  std::string name = is_file(folder + "/gcc") ? folder + "/gcc" : "gcc";
  for (const char* variable : {"NVCC_CCBIN", "CC"}) {
    if (const Strings named = words(machine.get(variable)); !named.empty()) name = named[0];
  }
  HostCompiler compiler{has(name, "/") ? machine.absolute(name) : machine.find_program(name).value_or("")};
  if (!is_present(compiler.path)) return {};
  const std::string real = real_path(compiler.path);
  compiler.is_clang = has(name_of(real), "clang");
  compiler.major = major_of_compiler(real, compiler.is_clang);

  const std::string flags = machine.get("NVCC_PREPEND_FLAGS") + machine.get("NVCC_APPEND_FLAGS");
  Strings headers = glob_below(parent_of(folder), "targets/*/include/crt/host_config.h");
  headers.push_back(parent_of(folder) + "/include/crt/host_config.h");
  if (has(flags, "allow-unsupported-compiler") || has(flags, "-ccbin")) return compiler;
  const std::string header = read_text(headers.front()).value_or("");
  compiler.last_major = number_following(header, compiler.is_clang ? "__clang_major__ >= " : "#if __GNUC__ > ");
  if (compiler.is_clang && compiler.last_major) --*compiler.last_major;
  return compiler;
}

std::string python_header_of(const PythonEnvironment& environment) {
  if (environment.base_prefix.empty()) return {};
  const std::string header = "include/python" + environment.python + "/Python.h";
  const Strings found = glob_below(environment.base_prefix, replace_all(header, "/Python.h", "*/Python.h"));
  return found.empty() ? join_path(environment.base_prefix, header) : found.front();
}

}  // namespace gpudeps
