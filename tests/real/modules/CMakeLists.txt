# The find modules on real releases, which pip and micromamba fetch into GPUDEPS_REAL_CACHE (about 11 GB unpacked).
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.18...4.4)
  project(gpudeps_real_module_tests NONE)
  enable_testing()
  set(GPUDEPS_REAL_CACHE "${CMAKE_BINARY_DIR}/downloads" CACHE PATH "Where real releases are kept")
endif()
set(tool gpudeps) # on PATH
if(TARGET gpudeps)
  set(tool "$<TARGET_FILE:gpudeps>")
endif()
include(../../modules/register.cmake)
register_cases(
  PREFIX real
  FILES
    "${CMAKE_CURRENT_SOURCE_DIR}/wheels.cmake"
    "${CMAKE_CURRENT_SOURCE_DIR}/libraries.cmake"
    "${CMAKE_CURRENT_SOURCE_DIR}/vendored.cmake"
  DEFINES "-DDOWNLOADS=${GPUDEPS_REAL_CACHE}" "-DTOOL=${tool}"
  PROPERTIES LABELS real TIMEOUT 1800
)
