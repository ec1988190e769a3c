# Where ROCm and HIP's headers lie: gpu_*.
macro(_gpudeps_layouts_rocm cpu)
  set(gpu_variables ROCM_PATH HIP_PATH)
  set(gpu_environment ROCM_PATH ROCM_HOME HIP_PATH)
  set(gpu_compiler hipcc)
  set(gpu_prefixes opt/rocm opt/rocm/core opt/rocm/core-* opt/rocm-*)
  set(gpu_sdk_environment "")
  set(gpu_sdk_prefixes "")
  set(gpu_sdk_releases "")

  set(gpu_header hip/hip_runtime.h)
  set(gpu_include_variables hip_INCLUDE_DIRS)
  # Spack and Nix keep HIP's headers in a prefix of their own, so CMAKE_PREFIX_PATH comes before the usual ROCm.
  set(gpu_header_order named own paths usual)
  set(gpu_own_prefixes . .. ../_rocm_sdk_core)
  set(gpu_more_include_dirs "")
  set(gpu_definitions __HIP_PLATFORM_AMD__=1)
endmacro()
