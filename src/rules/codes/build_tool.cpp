#include "packages/compilers.h"
#include "rules/rule.h"

namespace gpudeps::build_tool {
namespace {

constexpr std::string_view manual =
    R"(A package that compiles GPU code later will find no compiler, or one that it refuses. For torch's
extensions and FlashInfer that is nvcc of their CUDA major, and a host compiler that this nvcc takes. Triton needs a C
compiler and `Python.h`. No compiler is run to learn this.

An absent tool is told of only where a GPU is present or named.)";

void add(const Launch& launch, const std::string& cause, const std::string& message, const std::string& file,
         const std::string& cure, Findings& findings) {
  findings.add({&launch, {}, cause, launch.title() + " " + message, {{"tool", file}}, {Advice{cure}}});
}

void check_nvcc(Facts& facts, const Launch& launch, Findings& findings) {
  const Machine& machine = facts.host.machine;
  const Nvcc nvcc = nvcc_for_extensions(machine);
  const std::string cuda = launch.build.version ? "CUDA " + launch.build.version->first(2).text() : "its CUDA";
  const std::string cure = "to compile for it, install the toolkit of " + cuda + ", and set CUDA_HOME to it";
  if (!is_file(nvcc.path)) {
    const std::string where = nvcc.variable.empty() ? "" : " in " + nvcc.variable;
    if (facts.target.has_gpu())
      add(launch, "nvcc", "will find no nvcc" + where + " to compile with", "", cure, findings);
    return;
  }
  if (nvcc.release && launch.build.version && (*nvcc.release)[0] != (*launch.build.version)[0]) {
    add(launch, "nvcc", fmt::format("is for {}, so it cannot compile with nvcc {}", cuda, nvcc.release->text()),
        nvcc.path, cure, findings);
    return;
  }
  const HostCompiler compiler = host_compiler_of(machine, nvcc);
  const std::string family = compiler.is_clang ? "Clang" : "GCC";
  if (compiler.path.empty()) {
    add(launch, "host", "compiles with nvcc, which will find no host compiler", nvcc.path, "install g++", findings);
  } else if (compiler.last_major && compiler.major > compiler.last_major) {
    add(launch, "host", fmt::format("compiles with an nvcc that refuses {} {}", family, *compiler.major), compiler.path,
        fmt::format("install {} {} or earlier, and set CC and CXX to it", family, *compiler.last_major), findings);
  }
}

void check_c_compiler(Facts& facts, const Launch& launch, const PythonEnvironment& environment, Findings& findings) {
  const Machine& machine = facts.host.machine;
  const auto is_at_hand = [&](const std::string& name) {
    return has(name, "/") ? is_file(machine.absolute(name)) : machine.find_program(name).has_value();
  };
  const Strings named = words(machine.get("CC"));
  if (named.empty() ? !is_at_hand("gcc") && !is_at_hand("clang") : !is_at_hand(named[0])) {
    add(launch, "cc", "will find no C compiler when it first launches a kernel", "", "install gcc, or set CC",
        findings);
  }
  if (const std::string header = python_header_of(environment); !header.empty() && !is_file(header)) {
    add(launch, "header", "will find no Python.h when it first launches a kernel", header,
        "install Python's headers, as in python" + environment.python + "-dev or python3-devel", findings);
  }
}

void check(Facts& facts, Findings& findings) {
  for (const Launch& launch : facts.launches) {
    const Package* known = launch.package.known;
    if (known == nullptr) continue;
    const InstalledPackages& packages = facts.survey.interpreter(launch.environment).packages();
    const auto has_file = [&](const std::string& file) { return !file.empty() && packages.file(file); };
    if (launch.is_for(true) && has_file(known->nvcc_user)) check_nvcc(facts, launch, findings);
    if (has_file(known->c_compiler_user) && facts.target.has_gpu())
      check_c_compiler(facts, launch, packages.environment(), findings);
  }
}

}  // namespace

extern const Rule rule{"build-tool", {Reach::guarded, Loss::call}, "", manual, check};

}  // namespace gpudeps::build_tool
