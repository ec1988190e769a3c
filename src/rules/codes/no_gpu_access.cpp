#include "rules/barriers.h"

namespace gpudeps::no_gpu_access {
namespace {

constexpr std::string_view manual =
    R"(The machine has a GPU that this process cannot use, for one of [these reasons](gpus.md#access-to-the-gpu).

It is a note where the GPU is hidden on purpose, and it is not judged under `--gpu` or `--driver`.)";

void check(Facts& facts, Findings& findings) {
  for (const Launch& launch : facts.launches) {
    if (auto finding = finding_for_barrier(facts, launch)) findings.add(std::move(*finding));
  }
}

}  // namespace

extern const Rule rule{"no-gpu-access", {Reach::always, Loss::gpu}, "this process has no access to it", manual, check};

}  // namespace gpudeps::no_gpu_access
