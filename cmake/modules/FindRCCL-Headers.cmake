# Finds the headers of AMD's RCCL, for programs that dlopen it:
#   find_package(RCCL-Headers REQUIRED)
#   target_link_libraries(app PRIVATE roc::rccl-headers)
# This is find_package(RCCL COMPONENTS headers) under another name. It reads hints and sets results with both
# prefixes, RCCL-Headers_ and RCCL_.

include("${CMAKE_CURRENT_LIST_DIR}/gpudeps/load.cmake")
_gpudeps_load(rccl)
_gpudeps_find_package(rccl)
