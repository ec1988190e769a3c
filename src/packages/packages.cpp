#include "packages/packages.h"

#include <fnmatch.h>

#include "packages/package_choices.h"

namespace gpudeps {
namespace {

using enum Step::Kind;

constexpr std::string_view torch_2_0_wheels =
    "cublas cudnn cuda_nvrtc:nvrtc cuda_runtime:cudart cuda_cupti:cupti cufft curand ?nvjitlink:nvJitLink cusparse "
    "cusolver nccl ?nvtx:nvToolsExt";
constexpr std::string_view torch_2_5_wheels =
    "cublas cudnn cuda_nvrtc:nvrtc cuda_runtime:cudart cuda_cupti:cupti cufft curand nvjitlink:nvJitLink cusparse "
    "cusolver nccl nvtx:nvToolsExt";
constexpr std::string_view torch_2_6_wheels =
    "cublas cudnn cuda_nvrtc:nvrtc cuda_runtime:cudart cuda_cupti:cupti cufft curand nvjitlink:nvJitLink cusparse "
    "?cusparselt:cusparseLt cusolver nccl ?nvshmem:nvshmem_host ?cufile ?nvtx:nvToolsExt";
constexpr std::string_view torch_2_11_wheels =
    "cublas:cublasLt cublas cudnn cuda_nvrtc:nvrtc cuda_nvrtc:nvrtc-builtins cuda_runtime:cudart cuda_cupti:cupti "
    "cufft curand nvjitlink:nvJitLink cusparse cusparselt:cusparseLt cusolver nccl nvshmem:nvshmem_host cufile "
    "?nvtx:nvToolsExt";
constexpr std::string_view torch_2_10_wheels = torch_2_11_wheels.substr(torch_2_11_wheels.find(' ') + 1);

constexpr std::string_view jax_0_6_wheels =
    "cuda_runtime:libcudart.so.12 cuda_nvrtc:libnvrtc.so.12 cublas:libcublas.so.12 cublas:libcublasLt.so.12 "
    "nccl:libnccl.so.2 cuda_cupti:libcupti.so.12 cusparse:libcusparse.so.12 cusolver:libcusolver.so.11 "
    "cufft:libcufft.so.11 nvshmem:libnvshmem_host.so.3 cudnn:libcudnn.so.9";
constexpr std::string_view jax_0_7_wheels =
    "cuda_runtime:libcudart.so.12 cu13:libcudart.so.13 cuda_nvrtc:libnvrtc.so.12 cu13:libnvrtc.so.13 "
    "cublas:libcublas.so.12 cublas:libcublasLt.so.12 cu13:libcublas.so.13 cu13:libcublasLt.so.13 nccl:libnccl.so.2 "
    "cuda_cupti:libcupti.so.12 cu13:libcupti.so.13 cusparse:libcusparse.so.12 cu13:libcusparse.so.12 "
    "cusolver:libcusolver.so.11 cu13:libcusolver.so.12 cufft:libcufft.so.11 cu13:libcufft.so.12 "
    "nvshmem:libnvshmem_host.so.3 cudnn:libcudnn.so.9";

/// `preloads` is what it does with the wheels when its first library loads without them.
Package torch(Version first, Version last, std::string_view wheels, std::optional<Step::Kind> preloads = {}) {
  return {"torch",
          "torch",
          "torch functorch",
          first,
          last,
          {{.kind = load_global, .what = "torch/lib/libtorch_global_deps.so", .rescue = wheels},
           {preloads.value_or(preload), preloads ? wheels : ""},
           {load, "torch/_C.*so"}},
          "_nccl_ep*",
          {{"nccl", "conda-meta/libtorch-[0-9]*.json", "\"nccl >="},
           {"cudnn", "conda-meta/libtorch-[0-9]*.json", "cudnn >="}},
          "",
          "libtorch_cuda.so libtorch_hip.so",
          "torchaudio"};
}

Package jax(Version first, Version last, std::string_view wheels) {
  constexpr std::string_view versions = "jax_cuda*_plugin/_versions*.so";
  constexpr std::string_view plugin = "jax_plugins/xla_cuda*/xla_cuda_plugin.so";
  return {"jax",
          "jax jaxlib jax-cuda*",
          "jax jax_plugins jax_cuda*_plugin",
          first,
          last,
          {{preload, wheels, plugin},
           {load, versions},
           {open, "libcudnn.so.9", versions},
           {load, plugin},
           {open, "libcudnn.so.9", plugin},
           {open, "libnccl.so.2", plugin, Need::optional}},
          "",
          {{"cudnn", "jax_cuda*_plugin-*.dist-info/METADATA", "Requires-Dist: nvidia-cudnn|>="}}};
}

Package tensorflow(Version first, Version last, std::string_view cudnn, std::string_view nccl) {
  constexpr std::string_view framework = "tensorflow/libtensorflow_framework.so.2";
  // The same wheel serves machines without a GPU, so it can do without cuDNN.
  return {"tensorflow",
          "tensorflow tf-nightly",
          "tensorflow",
          first,
          last,
          {{load, "tensorflow/python/_pywrap_tensorflow_internal.so"},
           {open_each, "", framework, Need::for_gpu, tensorflow_cuda_libraries},
           {open, cudnn, framework, Need::for_gpu},
           {open, nccl, framework, Need::optional}},
          "",
          {{"cudnn", "tensorflow/include/third_party/gpus/cudnn/include/cudnn_version.h"},
           {"nccl", "tensorflow/include/external/cuda_nccl/include/nccl.h", "", true}}};
}

Package onnxruntime(Version first, Version last, std::string_view opened_names) {
  constexpr std::string_view provider = "onnxruntime/capi/libonnxruntime_providers_cuda.so";
  return {"onnxruntime",
          "onnxruntime-gpu onnxruntime",
          "onnxruntime",
          first,
          last,
          {{load, "onnxruntime/capi/onnxruntime_pybind11_state*.so"},
           {load, provider, "", Need::for_gpu},
           {open, opened_names, provider},
           {load, "onnxruntime/capi/libonnxruntime_providers_tensorrt.so", "tensorrt_libs/libnvinfer.so.*",
            Need::optional}},
          "*_providers_*tensorrt*.so",
          {},
          "importing torch first also works, as does onnxruntime.preload_dlls() from 1.21 on"};
}

Package ctranslate2() {
  constexpr std::string_view library = "ctranslate2.libs/libctranslate2*";
  return {"ctranslate2",
          "ctranslate2",
          "ctranslate2 ctranslate2.libs",
          {4, 0},
          {4, 9},
          {{load, "ctranslate2/_ext*.so"},
           {open, "libcublas.so.12", library, Need::for_gpu},
           {open, "libnccl.so.2", library, Need::optional}}};
}

Package cupy(Version first, Version last, decltype(Step::choose) choose_nccl) {
  constexpr std::string_view extension = "cupy_backends/cuda/libs/nccl.*so";
  return {"cupy",
          "cupy cupy-cuda*",
          "cupy cupyx cupy_backends",
          first,
          last,
          {{preload_first, "", "", Need::optional, choose_nccl}, {load, extension, "", Need::optional}},
          "cudnn.*",
          {{"nccl", "cupy/.data/_wheel.json", R"("nccl"|"version")", true},
           {"cudnn", "cupy/.data/_wheel.json", R"("cudnn"|"version")", true}}};
}

Package xgboost() {
  constexpr std::string_view library = "xgboost/lib/libxgboost.so";
  return {
      "xgboost",
      "xgboost xgboost-cu*",
      "xgboost xgboost.libs",
      {2, 1},
      {3, 4},
      {{load, library}, {preload, "nccl", library, Need::optional}, {open, "libnccl.so.2", library, Need::optional}}};
}

Package paddle() {
  constexpr std::string_view phi = "paddle/libs/libphi*.so";
  return {"paddle",
          "paddlepaddle-gpu",
          "paddle",
          {2, 6},
          {3, 3},
          {{load, "paddle/base/libpaddle.so"},
           {open, "", phi, Need::required, paddle_cudnn},
           {open, "", phi, Need::for_gpu, paddle_cublas},
           {open, "", phi, Need::optional, paddle_nccl}},
          "",
          {{"cudnn", "paddle/version/__init__.py", "\ncudnn_version"},
           {"cudart", "paddle/version/__init__.py", "\ncuda_version", true}},
          "",
          "libphi_gpu.so"};
}

Package vllm() {
  return {"vllm", "vllm",  "vllm",
          {0, 5}, {0, 35}, {{import, "torch"}, {open, "", "", Need::optional, vllm_collectives}}};
}

}  // namespace

const std::vector<Package>& known_packages() {
  static const std::vector<Package> rows{
      torch({1, 13}, {1, 13}, "cublas:libcublas.so.11 cudnn:libcudnn.so.8"),
      torch({2, 0}, {2, 4}, torch_2_0_wheels),
      torch({2, 5}, {2, 5}, torch_2_5_wheels),
      torch({2, 6}, {2, 9}, torch_2_6_wheels),
      torch({2, 10}, {2, 10}, torch_2_10_wheels, preload_for_cuda_until_missing),
      torch({2, 11}, {2, 13}, torch_2_11_wheels, preload_for_cuda_until_missing),
      torch({2, 14}, {2, 16}, torch_2_11_wheels, preload_for_cuda),
      jax({0, 4, 30}, {0, 6, 1}, ""),
      jax({0, 6, 2}, {0, 6, 2}, jax_0_6_wheels),
      jax({0, 7}, {0, 12}, jax_0_7_wheels),
      tensorflow({2, 15}, {2, 17}, "libcudnn.so.8", ""),
      tensorflow({2, 18}, {2, 20}, "libcudnn.so.9", ""),
      tensorflow({2, 21}, {2, 22}, "libcudnn.so.9", "libnccl.so.2"),
      onnxruntime({1, 18}, {1, 27}, ""),
      onnxruntime({1, 28}, {1, 32}, "libcudnn.so.9 libcudnn.so"),
      ctranslate2(),
      cupy({13, 6}, {13, 6}, cupy_13_nccl),
      cupy({14, 0}, {14, 3}, cupy_14_nccl),
      xgboost(),
      paddle(),
      vllm(),
  };
  return rows;
}

bool matches_any(std::string_view patterns, const std::string& name) {
  return std::ranges::any_of(
      words(patterns), [&](const std::string& pattern) { return fnmatch(pattern.c_str(), name.c_str(), 0) == 0; });
}

}  // namespace gpudeps
