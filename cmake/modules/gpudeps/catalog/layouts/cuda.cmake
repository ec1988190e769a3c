# Where CUDA's toolkits, the HPC SDK and CUDA's headers lie: gpu_*.
macro(_gpudeps_layouts_cuda cpu)
  set(gpu_variables CUDAToolkit_ROOT CUDA_TOOLKIT_ROOT_DIR)
  set(gpu_environment CUDAToolkit_ROOT CUDA_HOME CUDA_PATH CUDA_TOOLKIT_ROOT_DIR)
  set(gpu_compiler nvcc)
  set(gpu_prefixes usr/local/cuda usr/local/cuda-* opt/cuda)
  set(gpu_sdk_environment NVHPC_ROOT EBROOTNVHPC NVHPC)
  set(gpu_sdk_prefixes opt/nvidia/hpc_sdk)
  set(gpu_sdk_releases . Linux_${cpu}/*.* Linux_${cpu}/20??)
  set(gpu_header cuda_runtime_api.h)
  set(gpu_include_variables CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES CUDAToolkit_INCLUDE_DIRS CUDA_INCLUDE_DIRS)
  set(gpu_header_order named usual own paths)
  # From the install's prefix: itself (conda), the wheels beside it, the HPC SDK, and conda around a wheel.
  set(gpu_own_prefixes ".;../cu{cuda};../cuda_runtime;../nvidia/cu{cuda};../nvidia/cuda_runtime")
  list(APPEND gpu_own_prefixes ../../cuda ../../../cuda/{cuda}.* ../../../../../conda-meta/..)
  set(gpu_more_include_dirs cccl ../../cuda_nvcc/include ../../cuda_cccl/include)

  # Not vendored: only the command reads the rest.
  set(gpu_definitions "")
endmacro()
