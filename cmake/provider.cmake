# Makes a project that you do not own find these libraries through gpudeps, whatever modules it has.
#
#   cmake -DCMAKE_PROJECT_TOP_LEVEL_INCLUDES=<gpudeps>/cmake/provider.cmake ...
#
# The provider claims nothing itself: if it did, a request that gpudeps turns down would go on to the project's own
# module. It puts a shim first on the module path, and CMake's usual search finds that with all the caller's arguments.
if(CMAKE_VERSION VERSION_LESS 3.24)
  message(FATAL_ERROR "The gpudeps provider needs CMake 3.24. With ${CMAKE_VERSION}, use vendor.cmake.")
endif()
cmake_policy(PUSH)
cmake_policy(VERSION 3.24...4.4)
include("${CMAKE_CURRENT_LIST_DIR}/modules/gpudeps/packages.cmake")

function(_gpudeps_start_provider)
  _gpudeps_list_packages_served(packages libraries)
  foreach(package library IN ZIP_LISTS packages libraries)
    string(TOUPPER "${package}" package)
    set_property(GLOBAL PROPERTY _gpudeps_serves_${package} ${library})
  endforeach()
endfunction()

# Sets _gpudeps_served, and for a call that gpudeps serves, leads CMake to a shim.
function(_gpudeps_prepare_shim name)
  string(TOUPPER "${name}" package)
  get_property(_gpudeps_library GLOBAL PROPERTY _gpudeps_serves_${package})
  # These words ask for a config package, and no module would run.
  string(
    CONCAT config_words
    ";(CONFIG|NO_MODULE|NAMES|CONFIGS|HINTS|PATHS|PATH_SUFFIXES|NO_[A-Z_]+_(PATH|REGISTRY|PREFIX)|"
    "CMAKE_FIND_ROOT_PATH_BOTH|ONLY_CMAKE_FIND_ROOT_PATH);"
  )
  if(NOT _gpudeps_library OR CMAKE_DISABLE_FIND_PACKAGE_${name} OR ";${ARGN};" MATCHES "${config_words}")
    set(_gpudeps_served FALSE PARENT_SCOPE)
    return()
  endif()

  # Each spelling has its own folder, since some file systems ignore letter case.
  string(MD5 key "${name}")
  set(folder "${CMAKE_BINARY_DIR}/gpudeps/provider/${key}")
  file(CONFIGURE OUTPUT "${folder}/Find${name}.cmake" CONTENT "_gpudeps_run_shim(@_gpudeps_library@)\n" @ONLY)
  set(CMAKE_MODULE_PATH "${folder}" ${CMAKE_MODULE_PATH} PARENT_SCOPE)
  set(${name}_FOUND FALSE PARENT_SCOPE)
  set_property(GLOBAL PROPERTY _gpudeps_prefers_config "${CMAKE_FIND_PACKAGE_PREFER_CONFIG}")
  if(CMAKE_FIND_PACKAGE_PREFER_CONFIG)
    set(CMAKE_FIND_PACKAGE_PREFER_CONFIG FALSE PARENT_SCOPE)
  endif()
  set(_gpudeps_served TRUE PARENT_SCOPE)
endfunction()

# Undoes _gpudeps_prepare_shim, and sets _gpudeps_call. A project that has a file under compat/ gets its own meanings.
function(_gpudeps_enter_shim)
  list(POP_FRONT CMAKE_MODULE_PATH)
  set(CMAKE_MODULE_PATH "${CMAKE_MODULE_PATH}" PARENT_SCOPE)
  get_property(prefers_config GLOBAL PROPERTY _gpudeps_prefers_config)
  if(prefers_config)
    set(CMAKE_FIND_PACKAGE_PREFER_CONFIG "${prefers_config}" PARENT_SCOPE)
  endif()

  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/modules/gpudeps/load.cmake")
  set(_gpudeps_call _gpudeps_find_package PARENT_SCOPE)
  _gpudeps_list_replacements(projects files libraries)
  string(TOLOWER "${PROJECT_NAME} Find${CMAKE_FIND_PACKAGE_NAME}.cmake" asking)
  foreach(project file IN ZIP_LISTS projects files)
    string(TOLOWER "${project} ${file}" replaced)
    if(replaced STREQUAL asking)
      include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/compat/${project}.cmake")
      set(_gpudeps_call _gpudeps_replace_${project} PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

macro(_gpudeps_run_shim library)
  _gpudeps_enter_shim()
  cmake_language(CALL ${_gpudeps_call} ${library})
  unset(_gpudeps_call)
endmacro()
cmake_policy(POP)

# A macro, so that what other packages set reaches the caller. It lies outside our policies, so they keep the project's.
# Ignoring those packages would let an earlier <name>_FOUND pass for a result.
macro(_gpudeps_provide method name)
  _gpudeps_prepare_shim("${name}" ${ARGN})
  if(_gpudeps_served)
    unset(_gpudeps_served)
  else()
    unset(_gpudeps_served)
    find_package(${name} ${ARGN} BYPASS_PROVIDER)
  endif()
endmacro()

_gpudeps_start_provider()
cmake_language(SET_DEPENDENCY_PROVIDER _gpudeps_provide SUPPORTED_METHODS FIND_PACKAGE)
