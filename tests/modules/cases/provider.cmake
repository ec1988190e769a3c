# The dependency provider: gpudeps answers for a project that is not changed.

function(test_provider_beats_the_projects_module_and_changes_nothing_else)
  needs_cmake(3.24)
  put(nccl 2.26.2 usr)
  write(project/cmake/Findnccl.cmake "message(FATAL_ERROR \"the project's module ran\")")
  write(project/cmake/FindOther.cmake "set(Other_FOUND TRUE)\nif(Other_FIND_VERSION)\nset(Other_FOUND FALSE)\nendif()")
  write(config/nccl-config.cmake "set(config_ran TRUE)")
  project_of([[
set(CMAKE_MODULE_PATH ${CMAKE_SOURCE_DIR}/cmake)
option(library "The project's own" ON)
find_package(nccl 99)
expect(NOT nccl_FOUND)
find_package(nccl 2.26 EXACT REQUIRED COMPONENTS nccl)
expect(nccl_FOUND AND NCCL_LIBRARIES AND NOT config_ran AND CMAKE_FIND_PACKAGE_PREFER_CONFIG STREQUAL PREFER)
find_package(nccl CONFIG REQUIRED)
find_package(Other REQUIRED)
find_package(Other 99)
expect(config_ran AND NOT Other_FOUND AND CMAKE_MODULE_PATH STREQUAL ${CMAKE_SOURCE_DIR}/cmake)]]
  )
  foreach(prefer IN ITEMS OFF ON)
    finds(2.26.2 ${provider} nccl_DIR=@/config PREFER=${prefer} CMAKE_FIND_PACKAGE_PREFER_CONFIG=${prefer})
  endforeach()
endfunction()

function(test_provider_gives_a_known_project_its_own_meanings)
  needs_cmake(3.24)
  put(cudnn 9.12.0 usr)
  project_of("project(singa NONE)\nfind_package(CUDNN REQUIRED)\nexpect(CUDNN_VERSION STREQUAL 91200)")
  finds(9.12.0 ${provider})
endfunction()

function(test_other_packages_are_left_to_cmake)
  needs_cmake(3.24)
  write(wanted/lib/cmake/Foo/FooConfig.cmake "set(Foo_WHICH wanted)")
  write(other/lib/cmake/Foo/FooConfig.cmake "set(Foo_WHICH other)")
  write(other/lib/cmake/Bar/BarConfig.cmake "add_library(Bar::bar INTERFACE IMPORTED)\nset(Bar_FOUND FALSE)")
  project_of("find_package(Foo)\nexpect(Foo_WHICH STREQUAL wanted)\nfind_package(Bar QUIET)")
  must(sed -i "1s/3.18/3.10/" project/CMakeLists.txt)
  must(sed -i "2a cmake_policy(VERSION 3.18)" project/CMakeLists.txt)
  passes(${provider} Foo_ROOT=@/wanted CMAKE_PREFIX_PATH=@/other)
endfunction()

function(test_target_and_hint_of_a_hidden_module_are_named_with_their_cures)
  needs_cmake(3.24)
  put(nccl 2.28.9 usr)
  put(nccl 2.26.2 mine)
  write(
    project/cmake/FindNCCL.cmake
    [[
# add_library(commented::out INTERFACE IMPORTED)
find_path(NCCL_INCLUDE_DIR nccl.h HINTS $ENV{MY_NCCL_HOME} ${MY_NCCL_UNSET} ${NCCL_ROOT} ${NCCL_DIR})
add_library(NCCL::nccl_static STATIC IMPORTED)
add_library(NCCL::NCCL INTERFACE IMPORTED)
add_library(
  mine::nccl INTERFACE IMPORTED)]]
  )
  program_of("${app_nccl}" [[
set(CMAKE_MODULE_PATH ${CMAKE_SOURCE_DIR}/cmake)
find_package(NCCL REQUIRED)
target_link_libraries(app $<TARGET_NAME_IF_EXISTS:mine::nccl>)]]
  )
  set(ENV{MY_NCCL_HOME} "${w}/mine")
  warns(${provider} NCCL_DIR=@/usr)
  says(-DGPUDEPS_NCCL_TARGETS=mine::nccl -DGPUDEPS_NCCL_ROOT_VARIABLES=MY_NCCL_HOME)
  never_says("commented|UNSET|TARGETS=NCCL|=NCCL_DIR")
  finds(2.26.2 GPUDEPS_NCCL_TARGETS=mine::nccl GPUDEPS_NCCL_ROOT_VARIABLES=MY_NCCL_HOME)
  runs(22602)
endfunction()

function(test_amds_target_still_brings_hip)
  needs_cmake(3.24)
  put(rccl 2.22.3 rocm)
  write(rocm/lib/cmake/rccl/rccl-config.cmake "message(FATAL_ERROR ran)")
  write(
    rocm/lib/cmake/hip/hip-config.cmake
    "add_library(hip::host INTERFACE IMPORTED)\ntarget_compile_definitions(hip::host INTERFACE FROM_HIP=7)"
  )
  program_of("${app_rccl}#undef CODE\n#define CODE FROM_HIP\n" "find_package(rccl REQUIRED)
expect(hip_FOUND)\ntarget_link_libraries(app roc::rccl)"
  )
  finds(2.22.3 ${provider} CMAKE_PREFIX_PATH=@/rocm)
  build()
  prints("7 22203" build/app)
endfunction()
