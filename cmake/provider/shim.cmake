# The shim: a Find<name>.cmake in the build tree that runs gpudeps's module for one call.

# For a call that gpudeps serves, leads CMake to a shim. The call's other arguments follow.
function(_gpudeps_prepare_shim name)
  _gpudeps_served_library(library "${name}")
  # These words ask for a config package, and no module would run.
  string(
    CONCAT config_words
    ";(CONFIG|NO_MODULE|NAMES|CONFIGS|HINTS|PATHS|PATH_SUFFIXES|NO_[A-Z_]+_(PATH|REGISTRY|PREFIX)|"
    "CMAKE_FIND_ROOT_PATH_BOTH|ONLY_CMAKE_FIND_ROOT_PATH);"
  )
  if(NOT library OR CMAKE_DISABLE_FIND_PACKAGE_${name} OR ";${ARGN};" MATCHES "${config_words}")
    return()
  endif()
  _gpudeps_load(${library})
  _gpudeps_load_replacement(replacement ${name})
  if(replacement)
    set(calls "${replacement}()")
  else()
    set(calls "_gpudeps_find_package(${library})\n_gpudeps_stand_in_for_hidden(${library})")
  endif()

  # Each spelling has its own folder, since some file systems ignore letter case.
  string(MD5 key "${name} ${replacement}")
  set(folder "${CMAKE_BINARY_DIR}/gpudeps/provider/${key}")
  file(CONFIGURE OUTPUT "${folder}/Find${name}.cmake" CONTENT "_gpudeps_enter_shim()\n@calls@\n" @ONLY)
  set(CMAKE_MODULE_PATH "${folder}" ${CMAKE_MODULE_PATH} PARENT_SCOPE)
  set(${name}_FOUND FALSE PARENT_SCOPE)
  set_property(GLOBAL PROPERTY _gpudeps_prefers_config "${CMAKE_FIND_PACKAGE_PREFER_CONFIG}")
  if(CMAKE_FIND_PACKAGE_PREFER_CONFIG)
    set(CMAKE_FIND_PACKAGE_PREFER_CONFIG FALSE PARENT_SCOPE)
  endif()
endfunction()

# A project that has a file under compat/ gets its own meanings. This returns that file's command, or nothing.
function(_gpudeps_load_replacement out name)
  set(${out} "" PARENT_SCOPE)
  _gpudeps_list_replacements(known)
  string(TOLOWER "${PROJECT_NAME} Find${name}.cmake" asking)
  string(REPLACE rocprofiler-systems omnitrace asking "${asking}")
  foreach(project file IN ZIP_LISTS known_projects known_files)
    string(TOLOWER "${project} ${file}" replaced)
    if(replaced STREQUAL asking)
      include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../compat/${project}.cmake")
      set(${out} _gpudeps_replace_${project} PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# Undoes what _gpudeps_prepare_shim changed to lead CMake here.
function(_gpudeps_enter_shim)
  list(POP_FRONT CMAKE_MODULE_PATH)
  set(CMAKE_MODULE_PATH "${CMAKE_MODULE_PATH}" PARENT_SCOPE)
  _gpudeps_get(prefers_config GLOBAL _gpudeps_prefers_config)
  if(prefers_config)
    set(CMAKE_FIND_PACKAGE_PREFER_CONFIG "${prefers_config}" PARENT_SCOPE)
  endif()
endfunction()
