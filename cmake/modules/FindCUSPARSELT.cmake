# Finds NVIDIA's cuSPARSELt, with headers and library of one release:
#   find_package(CUSPARSELT 0.7 REQUIRED)
#   target_link_libraries(app PRIVATE CUSPARSELT::cusparselt)
# Targets: CUSPARSELT::cusparselt and CUSPARSELT::headers.
# Results: CUSPARSELT_FOUND, CUSPARSELT_VERSION, CUSPARSELT_INCLUDE_DIRS, CUSPARSELT_LIBRARIES, and more in the manual.
# Hints:   CUSPARSELT_ROOT, CUSPARSELT_INCLUDE_DIR, CUSPARSELT_LIBRARY and CUSPARSELT_USE_STATIC_LIBS.
# It runs grep, writes below <build>/gpudeps, keeps GPUDEPS_* in the cache, and at the end edits the paths and the
# libraries of your targets that use it.

include("${CMAKE_CURRENT_LIST_DIR}/gpudeps/load.cmake")
_gpudeps_load(cusparselt)
_gpudeps_find_package(cusparselt)
