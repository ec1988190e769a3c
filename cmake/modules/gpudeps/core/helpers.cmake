# Helpers.

# Hands a variable's value to the caller. It does not leave the function.
macro(_gpudeps_return variable)
  set(${out} "${${variable}}" PARENT_SCOPE)
endmacro()

# Empties variables, so that none of the project's shows through.
macro(_gpudeps_clear)
  foreach(_gpudeps_name ${ARGN})
    set(${_gpudeps_name} "")
  endforeach()
endmacro()

# get_property without the word PROPERTY. An unset property is empty.
function(_gpudeps_get out)
  list(INSERT ARGN -1 PROPERTY)
  get_property(_gpudeps_value ${ARGN})
  _gpudeps_return(_gpudeps_value)
endfunction()

# Returns the first argument that follows and is not empty. A quoted list is one argument.
function(_gpudeps_first out)
  set(first "")
  foreach(index RANGE 1 ${ARGC})
    if(first STREQUAL "" AND index LESS ARGC)
      set(first "${ARGV${index}}")
    endif()
  endforeach()
  _gpudeps_return(first)
endfunction()

# Notes one of the `rejections`, `warnings` or `causes` of a failure, for _gpudeps_report.
function(_gpudeps_log kind entry)
  _gpudeps_get(entries GLOBAL _gpudeps_${kind})
  list(REMOVE_ITEM entries "${entry}")
  set_property(GLOBAL PROPERTY _gpudeps_${kind} ${entries} "${entry}")
endfunction()

# Runs find_path, find_file or find_program, and leaves no cache entry. Returns the path, or nothing.
function(_gpudeps_find out command)
  set(CMAKE_FIND_REQUIRED FALSE)
  cmake_language(CALL ${command} _gpudeps_found ${ARGN})
  string(REGEX REPLACE "^.*-NOTFOUND$" "" found "${_gpudeps_found}")
  unset(_gpudeps_found CACHE)
  _gpudeps_return(found)
endfunction()

# Returns what exists of the patterns that follow, below each of the `bases`. Wildcards give the newest first.
function(_gpudeps_below out bases)
  set(found "")
  foreach(base ${bases})
    string(REGEX REPLACE "/$" "" base "${base}")
    foreach(pattern IN LISTS ARGN)
      if(pattern MATCHES "[*?]")
        string(REGEX REPLACE "[][*?]" "[\\0]" escaped "${base}")
        get_filename_component(pattern "${escaped}/${pattern}" ABSOLUTE)
        file(GLOB matches "${pattern}")
        list(SORT matches COMPARE NATURAL ORDER DESCENDING)
        list(APPEND found ${matches})
      elseif(EXISTS "${base}/${pattern}")
        get_filename_component(path "${base}/${pattern}" ABSOLUTE)
        list(APPEND found "${path}")
      endif()
    endforeach()
  endforeach()
  _gpudeps_return(found)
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
    list(TRANSFORM value REPLACE "^[^/:]+(/.*)?$" "$ENV{PWD}/\\0") # a relative one
    list(APPEND values ${value})
  endforeach()
  list(FILTER values EXCLUDE REGEX "^$|NOTFOUND$")
  foreach(path IN LISTS values)
    get_filename_component(path "${path}" ABSOLUTE)
    list(APPEND paths "${path}")
  endforeach()
  _gpudeps_return(paths)
endfunction()

# file(READ) with the options that follow. Returns nothing for what is absent, a folder or a pipe.
function(_gpudeps_read_file out path)
  set(text "")
  if(EXISTS "${path}" AND NOT IS_DIRECTORY "${path}")
    file(SIZE "${path}" size)
    if(size)
      file(READ "${path}" text ${ARGN})
    endif()
  endif()
  _gpudeps_return(text)
endfunction()
