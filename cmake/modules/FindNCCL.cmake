# Finds NVIDIA's NCCL, with headers and library of one release:
#   find_package(NCCL 2.18 REQUIRED)
#   target_link_libraries(app PRIVATE NCCL::nccl)
# Targets: NCCL::nccl, NCCL::nccl_static and NCCL::headers.
# Results: NCCL_FOUND, NCCL_VERSION, NCCL_INCLUDE_DIRS, NCCL_LIBRARIES, and more in the manual.
# Hints:   NCCL_ROOT, NCCL_INCLUDE_DIR, NCCL_LIBRARY and NCCL_USE_STATIC_LIBS.
# It runs grep, writes below <build>/gpudeps, keeps GPUDEPS_* in the cache, and at the end edits the paths and the
# libraries of your targets that use it.

include("${CMAKE_CURRENT_LIST_DIR}/gpudeps/load.cmake")
_gpudeps_load(nccl)
_gpudeps_find_package(nccl)
