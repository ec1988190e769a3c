# Finds AMD's RCCL, with headers and library of one release:
#   find_package(RCCL 2.18 REQUIRED)
#   target_link_libraries(app PRIVATE RCCL::rccl)
# Targets: RCCL::rccl or roc::rccl, and RCCL::headers for programs that dlopen it.
# Results: RCCL_FOUND, RCCL_VERSION, RCCL_INCLUDE_DIRS, RCCL_LIBRARIES, and more in the manual.
# Hints:   RCCL_ROOT, RCCL_INCLUDE_DIR, RCCL_LIBRARY and RCCL_USE_STATIC_LIBS.
# It runs grep, writes below <build>/gpudeps, keeps GPUDEPS_* in the cache, and at the end edits the paths and the
# libraries of your targets that use it.

include("${CMAKE_CURRENT_LIST_DIR}/gpudeps/load.cmake")
_gpudeps_load(rccl)
_gpudeps_find_package(rccl)
