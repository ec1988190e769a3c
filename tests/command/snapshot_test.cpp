// One small machine for each finding code, and the whole output for it. With GPUDEPS_UPDATE_DOCS=1, a snapshot that
// differs is written again.
#include <fstream>

#include "command/sandbox.h"
#include "loader/glibc.h"
#include "support/samples.h"
#include "util/quoting.h"

namespace gpudeps::testing {
namespace {

class Snapshot : public Sandbox {
 protected:
  void expect_snapshot(const std::string& code, const Strings& arguments, const std::string& input = "") {
    expect_output(code, arguments, in_memory(arguments, input));
  }
  void expect_output(const std::string& code, const Strings& arguments, const Outcome& outcome) {
    const std::string text = "$ gpudeps " + shell_words(arguments) + "\n" + portable(outcome.out + outcome.err) +
                             "[exit " + std::to_string(outcome.status) + "]\n";
    EXPECT_THAT(text, HasSubstr("[" + code + "]"));
    const std::string file = SOURCE_FOLDER "/tests/command/snapshots/" + code + ".txt";
    if (Machine::current().get("GPUDEPS_UPDATE_DOCS") == "1") std::ofstream(file) << text;
    EXPECT_EQ(text, read_text(file).value_or(""));
  }
  void expect_doctor(const std::string& code, Strings arguments) {
    arguments.insert(arguments.begin(), "doctor");
    expect_snapshot(code, arguments);
  }

  /// Without the sandbox's own path, and what differs between systems: the loader's default folders, and sizes.
  std::string portable(const std::string& output) const {
    std::string text;
    for (const std::string& line : split(replace_all(output, machine.root, ""), "\n")) {
      if (!trim(line).starts_with("/lib") && !trim(line).starts_with("/usr/lib")) text += line + "\n";
    }
    text.pop_back();
    return replace_all(text, host_cpu().name(), "CPU");
  }

  std::string nccl(const std::string& release, const std::string& prefix, const Strings& options = {}) const {
    return fake("nccl", release, prefix, options) + "/libnccl.so.3";
  }
  void app_with(const std::string& library, const std::string& call = "ncclGetVersion") const {
    program("app", {call}, library + runpath(parent_of(library)));
  }
  std::string package(const std::string& site, const std::string& name, const std::string& call,
                      const std::string& library, const std::string& metadata = "") const {
    write(site + "/" + name + "/__init__.py", "from . import _C\n");
    distribution(site, name, "1.0", metadata, name + "/_C.so,,\n");
    return shared(site + "/" + name + "/_C.so", {call}, library + runpath(parent_of(library)));
  }
  std::string driver(const std::string& folder, const std::string& release) const {
    compile(folder + "/libcuda.so." + release, "int cuInit() { return 0; }", "-shared -fPIC -Wl,-soname,libcuda.so.1");
    return link(folder + "/libcuda.so.1", "libcuda.so." + release);
  }
};

TEST_F(Snapshot, MissingSymbol) {
  const std::string later = nccl("3.28.9", "new", {"EXPORTS=ncclCommShrink"});
  app_with(later, "ncclCommShrink");
  set("LD_LIBRARY_PATH", parent_of(nccl("3.22.3", "old")));
  expect_doctor("missing-symbol", {"app"});
}

TEST_F(Snapshot, MixedCudnn) {
  app_with(fake("cudnn", "10.2.0", "own") + "/libcudnn.so.10", "cudnnCreateTensorDescriptor");
  set("LD_LIBRARY_PATH", fake("cudnn", "10.1.0", "cluster", {"PARTS=graph;ops;cnn;adv"}));
  expect_doctor("mixed-cudnn", {"app"});
}

TEST_F(Snapshot, MixedParts) {
  const auto cublas = [&](const std::string& stem, const std::string& release, const std::string& arguments) {
    const std::string soname = stem + ".so.12";
    compile(release + "/" + stem + ".so." + release, "int x;", "-shared -fPIC -Wl,-soname," + soname + " " + arguments);
    return link(release + "/" + soname, stem + ".so." + release);
  };
  const std::string main = cublas("libcublas", "12.4.5", cublas("libcublasLt", "12.4.5", "") + runpath("$ORIGIN"));
  program("app", {}, main + runpath(parent_of(main)));
  set("LD_LIBRARY_PATH", parent_of(cublas("libcublasLt", "12.1.3", "")));
  expect_doctor("mixed-parts", {"app"});
}

TEST_F(Snapshot, OlderThanBuilt) {
  const std::string site = venv();
  const std::string folder = wheel(site, "nccl", "3.21.5");
  package(site, "trainer", "ncclGetVersion", folder + "/libnccl.so.3", "Requires-Dist: nvidia-nccl-cu12==3.26.2\n");
  expect_doctor("older-than-built", {"venv"});
}

TEST_F(Snapshot, CudaMismatch) {
  const std::string library = nccl("3.28.9", "a", {"CUDA=13.0"});
  program("app", {"ncclGetVersion"}, library + " " + shared("a/lib/libcudart.so.12", {}) + runpath(at("a/lib")));
  expect_doctor("cuda-mismatch", {"app"});
}

TEST_F(Snapshot, LoadOrder) {
  const std::string site = venv();
  package(site, "early", "ncclGetVersion", nccl("3.22.3", "old"));
  package(site, "late", "ncclCommShrink", nccl("3.28.9", "new", {"EXPORTS=ncclCommShrink"}));
  expect_doctor("load-order", {"venv"});
}

TEST_F(Snapshot, EmbeddedCopy) {
  const std::string library = nccl("3.28.9", "a");
  compile("app", "const char* banner = \"NCCL version 3.21.5+cuda12.8\"; int main() { return 0; }",
          library + runpath(parent_of(library)));
  expect_doctor("embedded-copy", {"app"});
}

TEST_F(Snapshot, Unreachable) {
  program("app", {"ncclGetVersion"}, nccl("3.28.9", "a"));
  set("NCCL_HOME", at("a"));
  expect_doctor("unreachable", {"app"});
}

TEST_F(Snapshot, NotInstalled) {
  program("app", {"cudnnCreate"}, fake("cudnn", "11.0.0", "gone") + "/libcudnn.so.11");
  remove("gone");
  set("LD_LIBRARY_PATH", fake("cudnn", "10.1.0", "there"));
  expect_doctor("not-installed", {"app"});
}

TEST_F(Snapshot, MissingDependency) {
  fake("cudnn", "10.1.0", "a", {"PARTS=front;ops"});
  expect_doctor("missing-dependency", {"a"});
}

TEST_F(Snapshot, RuntimeTooOld) {
  const auto runtime = [&](const std::string& folder, const std::string& versions) {
    write("map", versions);
    return compile(folder + "/libruntime.so.6", "int one(void) { return 0; } int two(void) { return 0; }",
                   "-shared -fPIC -Wl,-soname,libruntime.so.6,--version-script=map");
  };
  app_with(runtime("own", "V_1 { one; }; V_2 { two; };"), "two");
  set("LD_LIBRARY_PATH", parent_of(runtime("system", "V_1 { one; };")));
  expect_doctor("runtime-too-old", {"app"});
}

TEST_F(Snapshot, ExecutableStack) {
  std::string loader = bytes_of(usual_loader(host_cpu()));
  const std::string key = "release version ";
  write("ld.so", loader.replace(loader.find(key) + key.size(), 4, "2.41"));
  compile("app", "#include <dlfcn.h>\nint main() { return !dlopen(\"libnccl.so.3\", RTLD_NOW); }",
          "-Wl,--dynamic-linker," + at("ld.so") + runpath(parent_of(nccl("3.22.3", "a", {"FLAGS=-Wl,-z,execstack"}))));
  expect_doctor("executable-stack", {"app"});
}

TEST_F(Snapshot, PluginUnusable) {
  app_with(compile("a/libnccl.so.2",
                   "const char* texts[] = {\"NCCL version 2.28.9+cuda12.8\", \"ncclNetPlugin_v8\"};"
                   "int ncclGetVersion(int* version) { return 0; }",
                   "-shared -fPIC -Wl,-soname,libnccl.so.2"));
  set("LD_LIBRARY_PATH", parent_of(compile("plugins/libnccl-net.so", "void* ncclNetPlugin_v5;", "-shared -fPIC")));
  expect_doctor("plugin-unusable", {"app"});
}

TEST_F(Snapshot, DamagedFile) {
  app_with(nccl("3.28.9", "a"));
  set("LD_LIBRARY_PATH", parent_of(write("bad/libnccl.so.3", "")));
  expect_doctor("damaged-file", {"app"});
}

TEST_F(Snapshot, WrongLibrary) {
  app_with(fake("cudnn", "11.0.0", "a") + "/libcudnn.so.11", "cudnnCreate");
  remove("a");
  link("a/lib/libcudnn.so.11", fake("cudnn", "10.1.0", "a") + "/libcudnn.so.10");
  expect_doctor("wrong-library", {"app"});
}

TEST_F(Snapshot, WrongMachine) {
  const std::string library = nccl("3.22.3", "a");
  app_with(library);
  set_machine_field(library, EM_RISCV);
  expect_doctor("wrong-machine", {"app"});
}

TEST_F(Snapshot, HeaderMismatch) {
  nccl("3.22.3", "a");
  fake("nccl", "3.26.2", "", {"INCLUDE=" + at("a/include")});
  expect_doctor("header-mismatch", {"a"});
}

TEST_F(Snapshot, WheelOverwritten) {
  const std::string site = venv();
  wheel(site, "nccl", "3.28.9", "13");
  wheel(site, "nccl", "3.26.2", "12");
  expect_doctor("wheel-overwritten", {"venv"});
}

TEST_F(Snapshot, NoGpuCode) {
  const std::string library = nccl("3.26.2", "a", {"NAMES=wheel"});
  ASSERT_EQ(shell("objcopy --add-section .nv_fatbin=" + write("code", fatbin({"sm_80"})) + " " + library).status, 0);
  app_with(library);
  expect_doctor("no-gpu-code", {"app", "--gpu", "sm_120", "--driver", "580.65.06"});
}

TEST_F(Snapshot, DriverTooOld) {
  app_with(nccl("3.28.9", "a", {"CUDA=13.0"}));
  expect_doctor("driver-too-old", {"app", "--gpu", "sm_90", "--driver", "535.104.05"});
}

TEST_F(Snapshot, InvalidVariable) {
  app_with(fake("rccl", "2.22.3", "a") + "/librccl.so.1");
  write("sys/class/kfd/kfd/topology/nodes/1/properties", "gfx_target_version 110000\n");
  write("dev/kfd", "");
  set("HSA_OVERRIDE_GFX_VERSION", "11.0");
  expect_doctor("invalid-variable", {"app"});
}

TEST_F(Snapshot, StubDriver) {
  app_with(driver("driver", "580.65.06"), "cuInit");
  compile("stubs/libcuda.so.1", "int cuInit() { return 34; }", "-O2 -shared -fPIC -Wl,-soname,libcuda.so.1");
  set("LD_LIBRARY_PATH", at("stubs"));
  expect_doctor("stub-driver", {"app"});
}

TEST_F(Snapshot, DriverMismatch) {
  write("sys/module/nvidia/version", "575.57.08\n");
  app_with(driver("driver", "575.57.08"), "cuInit");
  set("LD_LIBRARY_PATH", parent_of(driver("old/compat", "550.54.15")));
  expect_doctor("driver-mismatch", {"app"});
}

TEST_F(Snapshot, CpuBuild) {
  torch_build(venv(), "2.9.1+cpu");
  expect_doctor("cpu-build", {"venv", "--gpu", "sm_90", "--driver", "570.86.10"});
}

TEST_F(Snapshot, OtherVendor) {
  torch_build(venv(), "2.9.1+cu128");
  expect_doctor("other-vendor", {"venv", "--gpu", "gfx942"});
}

TEST_F(Snapshot, NoGpuAccess) {
  write("sys/bus/pci/devices/0000:01:00.0/vendor", "0x10de\n");
  write("sys/bus/pci/devices/0000:01:00.0/class", "0x030200\n");
  app_with(nccl("3.28.9", "a"));
  expect_doctor("no-gpu-access", {"app"});
}

TEST_F(Snapshot, SmallShm) {
  nvidia_gpu("9.0");
  script("bin/nvidia-smi", "echo '9.0, 580.65.06, GPU-0'; echo '9.0, 580.65.06, GPU-1'");
  app_with(nccl("3.28.9", "a"));
  MemoryFileSystem memory = memory_copy();
  memory.add_folder(at("dev/shm"));
  memory.mounts[at("dev/shm")].bytes = 64 << 20;
  const auto run = [&] {
    const UseFileSystem use(memory);
    return gpudeps({"doctor", "app"});
  };
  expect_output("small-shm", {"doctor", "app"}, run());
}

TEST_F(Snapshot, NumpyAbi) {
  const std::string site = venv();
  distribution(site, "numpy", "2.1.3");
  distribution(site, "fast", "1.0");
  write(site + "/fast/__init__.py", "from . import core\n");
  compile(site + "/fast/core.so", "const char* PyInit_core() { return \"numpy.core._multiarray_umath\"; }",
          "-shared -fPIC");
  expect_doctor("numpy-abi", {"venv"});
}

TEST_F(Snapshot, BuildTool) {
  const std::string site = venv();
  torch_build(site, "2.9.1+cu128");
  write(site + "/torch/utils/cpp_extension.py", "");
  script("bin/nvcc", "# Cuda compilation tools, release 13.0, V13.0.88");
  expect_doctor("build-tool", {"venv", "--verbose", "--gpu", "sm_90", "--driver", "580.65.06"});
}

TEST_F(Snapshot, NodeMismatch) {
  expect_snapshot(
      "node-mismatch", {"compare", "-"},
      list_report("n1", "2.26.2") + "\n" + list_report("n2", "2.26.2") + "\n" + list_report("n3", "2.22.3"));
}

TEST_F(Snapshot, NodeMissing) {
  expect_snapshot("node-missing", {"compare", "-", "--expect", "n[1-2]"}, list_report("n1", "2.26.2"));
}

TEST_F(Snapshot, RanksDiffer) {
  expect_snapshot("ranks-differ", {"compare", "-"}, list_report("n1", "2.26.2") + "\n" + list_report("n1", "2.22.3"));
}

TEST_F(Snapshot, UnknownHardware) {
  app_with(nccl("3.28.9", "a"));
  expect_doctor("unknown-hardware", {"app", "--verbose"});
}

TEST_F(Snapshot, UnknownPackage) {
  const std::string site = venv();
  distribution(site, "torch", "9.0.0");
  shared(site + "/torch/_C.so", {});
  expect_doctor("unknown-package", {"venv", "--verbose"});
}

TEST_F(Snapshot, StaticProgram) {
  program("app", {}, "-static");
  expect_doctor("static-program", {"app", "--verbose"});
}

TEST_F(Snapshot, NothingToExamine) {
  write("a/README", "");
  expect_doctor("nothing-to-examine", {"a"});
}

TEST_F(Snapshot, Unreadable) {
  std::string folder = "a";
  for (int depth = 0; depth < 129; ++depth) folder += "/d";
  write(folder + "/README", "");
  expect_doctor("unreadable", {"a"});
}

}  // namespace
}  // namespace gpudeps::testing
