# Finds NVIDIA's cuTENSOR, with headers and library of one release:
#   find_package(CUTENSOR 2 REQUIRED)
#   target_link_libraries(app PRIVATE CUTENSOR::cutensor)
# Targets: CUTENSOR::cutensor and CUTENSOR::headers. The components mg and mp add CUTENSOR::cutensor_mg
#          and CUTENSOR::cutensor_mp.
# Results: CUTENSOR_FOUND, CUTENSOR_VERSION, CUTENSOR_INCLUDE_DIRS, CUTENSOR_LIBRARIES, and more in the manual.
# Hints:   CUTENSOR_ROOT, CUTENSOR_INCLUDE_DIR, CUTENSOR_LIBRARY and CUTENSOR_USE_STATIC_LIBS.
# It runs grep, writes below <build>/gpudeps, keeps GPUDEPS_* in the cache, and at the end edits the paths and the
# libraries of your targets that use it.

include("${CMAKE_CURRENT_LIST_DIR}/gpudeps/load.cmake")
_gpudeps_load(cutensor)
_gpudeps_find_package(cutensor)
