include("${CMAKE_CURRENT_LIST_DIR}/gpudeps/load.cmake")
_gpudeps_find_package(rccl)
