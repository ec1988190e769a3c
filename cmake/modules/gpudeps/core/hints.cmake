# Telling a user's hints from old results, and reading paths.

# Find modules keep their results under names that are also hints. Of the variables that follow, this returns those
# `given` by the user or the project, and those `cached` by somebody unknown. It leaves out what is surely a result.
function(_gpudeps_sift_hints out)
  _gpudeps_clear(given cached)
  _gpudeps_get(our_result GLOBAL GPUDEPS_${lib_package}_HEADER_DIR)
  foreach(hint IN LISTS ARGN)
    if(NOT ${hint} OR (hint IN_LIST call_libraries AND NOT ${hint} MATCHES "[/\\]")) # unset, or a mere name
      continue()
    endif()
    _gpudeps_get(help CACHE ${hint} HELPSTRING)
    if(NOT ${hint} STREQUAL "$CACHE{${hint}}") # a normal variable
      if(NOT hint MATCHES "_(INCLUDE_DIRS|LIBRARIES)$" AND NOT ${hint} STREQUAL our_result)
        list(APPEND given ${hint})
      endif()
    elseif(help MATCHES "on the command line" OR hint IN_LIST call_roots)
      list(APPEND given ${hint})
      set(${hint} "" CACHE PATH "${help}") # with a type it is made absolute, and find_library leaves its help alone
    elseif(NOT help MATCHES "^Path to a (file|library)\\.$") # find_path's and find_library's
      list(APPEND cached ${hint})
    endif()
  endforeach()
  _gpudeps_return_each(given cached)
endfunction()

# Returns the absolute paths in the variables that follow. The names after ENV are those of the environment.
function(_gpudeps_paths_in out)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" ENV)
  _gpudeps_clear(values paths)
  foreach(name IN LISTS arg_UNPARSED_ARGUMENTS)
    list(APPEND values ${${name}})
  endforeach()
  foreach(name IN LISTS arg_ENV)
    file(TO_CMAKE_PATH "$ENV{${name}}" value)
    list(TRANSFORM value REPLACE "^[^/:]+(/.*)?$" "$ENV{PWD}/\\0")
    list(APPEND values ${value})
  endforeach()
  list(FILTER values EXCLUDE REGEX "^$|NOTFOUND$")
  foreach(path IN LISTS values)
    get_filename_component(path "${path}" ABSOLUTE)
    list(APPEND paths "${path}")
  endforeach()
  _gpudeps_return(paths)
endfunction()
