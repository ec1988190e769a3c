# Under add_subdirectory and FetchContent, gpudeps is its find modules and builds nothing.
if(NOT CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  list(PREPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}/cmake/modules")
  set(CMAKE_MODULE_PATH "${CMAKE_MODULE_PATH}" PARENT_SCOPE)
  return()
endif()

cmake_minimum_required(VERSION 3.18...4.4)
file(STRINGS VERSION version LIMIT_COUNT 1)
project(gpudeps VERSION ${version} LANGUAGES NONE)

option(GPUDEPS_STATIC "Link the command statically, so that it runs under a broken LD_LIBRARY_PATH" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
enable_language(CXX)
include(GNUInstallDirs)
add_subdirectory(src)
