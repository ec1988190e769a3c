// The machines behind the output that python.md, fixes.md, gpus.md and images.md show.
#include <filesystem>

#include "command/docs_example.h"
#include "support/samples.h"

namespace gpudeps::testing {

TEST_F(DocsExample, WhyTorch) {
  const std::string site = venv("srv/venv");
  set("VIRTUAL_ENV", at("srv/venv"));
  const std::string nccl = wheel(site, "nccl", "2.21.5") + "/libnccl.so.2";
  const std::string library =
      shared(site + "/torch/lib/libtorch_cuda.so", {}, nccl + runpath("$ORIGIN/../../nvidia/nccl/lib"));
  shared(site + "/torch/_C.so", {}, library + runpath("$ORIGIN/lib"));
  distribution(site, "torch", "2.5.1", "Requires-Dist: nvidia-nccl-cu12==2.21.5\n");
  nvidia_gpu("9.0");
  set("LD_LIBRARY_PATH", fake("nccl", "2.18.3", "opt/nccl") + ":" + at("opt/openmpi/lib"));
  check_docs();
}

TEST_F(DocsExample, DamagedWheelOfUv) {
  const std::string site = venv("srv/venv");
  set("VIRTUAL_ENV", at("srv/venv"));
  script("bin/uv", "");
  const std::string nccl = wheel(site, "nccl", "2.21.5") + "/libnccl.so.2";
  write(site + "/nvidia_nccl_cu12-2.21.5.dist-info/INSTALLER", "uv");
  shared(site + "/trainer/_C.so", {}, nccl + rpath(parent_of(nccl)));
  std::filesystem::create_hard_link(write(nccl, ""), at("cache"));
  check_docs();
}

TEST_F(DocsExample, TorchOnANewerGpu) {
  set("VIRTUAL_ENV", at("srv/venv"));
  torch_build(venv("srv/venv"), "2.5.1+cu124", {"sm_50", "sm_60", "sm_70", "sm_75", "sm_80", "sm_86", "sm_90"});
  check_docs();
}

TEST_F(DocsExample, ContainerWithoutGpus) {
  set("VIRTUAL_ENV", at("srv/venv"));
  torch_build(venv("srv/venv"), "2.9.1+cu128");
  nvidia_gpu("9.0");
  for (const char* path : {"dev", "bin/nvidia-smi"}) remove(path);
  write(".dockerenv", "");
  check_docs();
}

TEST_F(DocsExample, ImageWithATorchForTheCpu) {
  write("rootfs" + usual_loader(host_cpu()), bytes_of(usual_loader(host_cpu())));
  write("rootfs/usr/lib/libc.so.6", bytes_of(system_folder + "/libc.so.6"));
  link("rootfs/usr/lib64", "lib");
  torch_build(venv("rootfs/usr/local"), "2.9.1+cpu");
  check_docs();
}

TEST_F(DocsExample, WheelWithoutItsRequirement) {
  set("VIRTUAL_ENV", at("srv/venv"));
  const std::string nccl = wheel(venv("srv/venv"), "nccl", "2.28.9") + "/libnccl.so.2";
  const std::string module = shared("_C.so", {"ncclGetVersion"}, nccl + runpath("$ORIGIN/../nvidia/nccl/lib"));
  write("mine-1.0-cp311-cp311-any.whl", zip_archive({{"mine/_C.so", bytes_of(with_code(module, {"sm_80", "sm_90"}))},
                                                     {"mine-1.0.dist-info/METADATA", "Name: mine\n"}}));
  check_docs();
}

}  // namespace gpudeps::testing
