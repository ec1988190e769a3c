# Finds NVIDIA's NVSHMEM, with headers and library of one release:
#   find_package(NVSHMEM 3 REQUIRED COMPONENTS device)
#   target_link_libraries(app PRIVATE NVSHMEM::nvshmem)
# Targets: NVSHMEM::nvshmem, which is NVSHMEM::nvshmem_host with NVSHMEM::nvshmem_device, and NVSHMEM::headers.
#          The components are host and device. Kernels need CUDA_SEPARABLE_COMPILATION.
# Results: NVSHMEM_FOUND, NVSHMEM_VERSION, NVSHMEM_INCLUDE_DIRS, NVSHMEM_LIBRARIES, and more in the manual.
# Hints:   NVSHMEM_ROOT, NVSHMEM_INCLUDE_DIR, NVSHMEM_LIBRARY and NVSHMEM_USE_STATIC_LIBS.
# It runs grep, writes below <build>/gpudeps, keeps GPUDEPS_* in the cache, and at the end edits the paths and the
# libraries of your targets that use it.

include("${CMAKE_CURRENT_LIST_DIR}/gpudeps/load.cmake")
_gpudeps_load(nvshmem)
_gpudeps_find_package(nvshmem)
