// The machines behind the output that troubleshooting.md and loader.md show.
#include "command/docs_example.h"

namespace gpudeps::testing {

TEST_F(DocsExample, ExtensionForAnotherTorch) {
  const std::string site = venv("srv/venv");
  set("VIRTUAL_ENV", at("srv/venv"));
  write(site + "/pip/__init__.py", "");
  distribution(site, "pip", "25.0");
  const std::string core = compile(site + "/torch/lib/libtorch_cpu.so", "void _ZN2at7Context10setDefaultEv() {}",
                                   "-shared -fPIC -Wl,-soname,libtorch_cpu.so");
  shared(site + "/torch/_C.abi3.so", {}, core + rpath("$ORIGIN/lib"));
  distribution(site, "torch", "2.5.1");
  shared(site + "/torchvision/_C.so", {"_ZN2at7Context21alertNotDeterministicEv"}, core);
  distribution(site, "torchvision", "0.21.0", "Requires-Dist: torch (==2.6.0)\n", "torchvision/_C.so,,\n");
  check_docs();
}

TEST_F(DocsExample, WheelBeforeConda) {
  const std::string site = venv("opt/conda", rpath(at("opt/conda/lib")));
  set("VIRTUAL_ENV", at("opt/conda"));
  const auto runtime = [&](const std::string& folder, const std::string& version) {
    return compile(
        folder + "/libstdc++.so.6", "void __cxa_call_terminate() {}",
        "-shared -fPIC -Wl,-soname,libstdc++.so.6,--version-script," + write(version, version + " { global: *; };"));
  };
  shared(site + "/pyarrow/lib.abi3.so", {}, runtime(system_folder, "CXXABI_1.3") + runpath("$ORIGIN"));
  shared(site + "/scipy/_core.abi3.so", {"__cxa_call_terminate"}, runtime("opt/conda/lib", "CXXABI_1.3.15"));
  check_docs();
}

TEST_F(DocsExample, CopiesOfAProgram) {
  const std::string nccl = fake("nccl", "2.28.9", "opt/nccl");
  program("srv/train", {"ncclGetVersion"}, nccl + "/libnccl.so" + runpath(nccl));
  set("LD_LIBRARY_PATH", fake("nccl", "2.22.3", "opt/old"));
  check_docs();
}

TEST_F(DocsExample, TreeOfAProgram) {
  const std::string nccl = fake("nccl", "2.28.9", "opt/nccl");
  const std::string mpi = shared("opt/mpi/lib/libmpi.so.40", {});
  shared("srv/lib/libcomm.so", {"ncclGetVersion"}, nccl + "/libnccl.so " + mpi + runpath(nccl));
  program("srv/train", {}, at("srv/lib/libcomm.so") + runpath("$ORIGIN/lib"));
  check_docs();
}

}  // namespace gpudeps::testing
