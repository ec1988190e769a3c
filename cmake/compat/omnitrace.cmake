# Replaces FindRCCL-Headers.cmake (rccl) of omnitrace, which is now called rocprofiler-systems.
#
# It also reads ROCmVersion_DIR and ROCmVersion_NUMERIC_VERSION, and sets ROCM_PATH and rccl_FOUND. Where no RCCL is
# installed it takes the header in RCCL-Headers_INCLUDE_DIR_INTERNAL, with a warning.
function(_gpudeps_replace_omnitrace)
  # The folder below source/lib has the project's name of the day.
  _gpudeps_below(folders "${PROJECT_SOURCE_DIR}" source/lib/*/library/tpls/rccl)
  _gpudeps_first(folder ${folders})
  if(folder AND NOT EXISTS "${RCCL-Headers_INCLUDE_DIR_INTERNAL}")
    set(
      RCCL-Headers_INCLUDE_DIR_INTERNAL
      "${folder}"
      CACHE PATH
      "The RCCL header to take where none is installed"
      FORCE
    )
  endif()
  _gpudeps_paths_in(bundled RCCL-Headers_INCLUDE_DIR_INTERNAL)
  # The old module cached its fallback, which is not the user's word.
  _gpudeps_get(help CACHE RCCL-Headers_INCLUDE_DIR HELPSTRING)
  if(help STREQUAL "Path to RCCL headers" AND RCCL-Headers_INCLUDE_DIR MATCHES "/library/tpls/rccl")
    unset(RCCL-Headers_INCLUDE_DIR CACHE)
  endif()

  _gpudeps_read_request(rccl SPELLINGS rccl ${ARGN})
  set(call_headers_only TRUE)
  list(APPEND place_path_variables ROCmVersion_DIR ROCM_PATH)
  list(PREPEND gpu_variables ROCmVersion_DIR)
  list(APPEND place_vendor_prefixes ${bundled})
  _gpudeps_answer(install)
  _gpudeps_set_results(install)
  if(NOT ROCM_PATH AND NOT "$ENV{ROCM_PATH}" STREQUAL "")
    set(ROCM_PATH "$ENV{ROCM_PATH}" PARENT_SCOPE)
  endif()

  if(install AND its_INCLUDE_DIR STREQUAL bundled)
    set(rccl_FOUND FALSE PARENT_SCOPE)
    unset(GPUDEPS_ENV_rccl CACHE) # so that an RCCL that is installed later wins
    _gpudeps_warn("No RCCL is installed, so the build takes the project's own header of ${its_VERSION}: ${bundled}")
  endif()
  # Before ROCm 5.2 programs include <rccl.h>.
  if(install AND ROCmVersion_NUMERIC_VERSION AND ROCmVersion_NUMERIC_VERSION LESS 50200)
    _gpudeps_set_hints(its_HEADER_DIR RCCL_INCLUDE_DIR RCCL_INCLUDE_DIRS)
  endif()
endfunction()
