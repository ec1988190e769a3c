# Finds NVIDIA's cuDSS, with headers and library of one release:
#   find_package(CUDSS 0.7 REQUIRED)
#   target_link_libraries(app PRIVATE CUDSS::cudss)
# Targets: CUDSS::cudss and CUDSS::headers.
# Results: CUDSS_FOUND, CUDSS_VERSION, CUDSS_INCLUDE_DIRS, CUDSS_LIBRARIES, and more in the manual.
# Hints:   CUDSS_ROOT, CUDSS_INCLUDE_DIR, CUDSS_LIBRARY and CUDSS_USE_STATIC_LIBS.
# It runs grep, writes below <build>/gpudeps, keeps GPUDEPS_* in the cache, and at the end edits the paths and the
# libraries of your targets that use it.

include("${CMAKE_CURRENT_LIST_DIR}/gpudeps/load.cmake")
_gpudeps_load(cudss)
_gpudeps_find_package(cudss)
