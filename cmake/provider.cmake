# Makes a project that you do not own find these libraries through gpudeps, whatever modules it has.
#
#   cmake -DCMAKE_PROJECT_TOP_LEVEL_INCLUDES=<gpudeps>/cmake/provider.cmake ...
#
# The provider claims nothing itself: if it did, a request that gpudeps turns down would go on to the project's own
# module. It puts a shim first on the module path, and CMake's usual search finds that with all the caller's arguments.
if(CMAKE_VERSION VERSION_LESS 3.24)
  message(FATAL_ERROR "The gpudeps provider needs CMake 3.24. With ${CMAKE_VERSION}, use vendor.cmake.")
endif()
include("${CMAKE_CURRENT_LIST_DIR}/modules/gpudeps/load.cmake")
cmake_policy(PUSH)
cmake_policy(VERSION 3.24...4.4)
include("${CMAKE_CURRENT_LIST_DIR}/modules/gpudeps/modules.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/provider/shim.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/provider/hidden.cmake")

# Returns the catalog entry of a package that the provider serves, or nothing. A project is likely to have its own module
# for the libraries after the first three, so those are served only if GPUDEPS_PROVIDE lists them, or is ALL.
function(_gpudeps_served_library out name)
  string(TOUPPER "${name}" package)
  string(TOUPPER "NCCL;RCCL;RCCL-HEADERS;CUDNN;${GPUDEPS_PROVIDE}" served)
  string(REGEX MATCHALL "[^;, ]+" served "${served}")
  set(${out} "" PARENT_SCOPE)
  if(package IN_LIST served OR "ALL" IN_LIST served)
    _gpudeps_list_modules(ours)
    string(TOUPPER "${ours_packages}" packages)
    foreach(known library IN ZIP_LISTS packages ours_libraries)
      if(known STREQUAL package)
        set(${out} ${library} PARENT_SCOPE)
      endif()
    endforeach()
  endif()
endfunction()
cmake_policy(POP)

# Other packages are left to CMake. But CMake would take a <name>_FOUND that is still true from an earlier call for the
# provider's answer, so then this makes the call itself. It is a macro, so that what the package sets reaches the caller.
macro(_gpudeps_provide method name)
  _gpudeps_prepare_shim("${name}" ${ARGN})
  if(${name}_FOUND)
    find_package(${name} ${ARGN} BYPASS_PROVIDER)
  endif()
endmacro()

cmake_language(SET_DEPENDENCY_PROVIDER _gpudeps_provide SUPPORTED_METHODS FIND_PACKAGE)
