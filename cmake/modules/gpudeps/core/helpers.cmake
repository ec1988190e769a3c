# Helpers.

# get_property of a scope and a name. An unset property is empty, so that no cache entry shows through.
function(_gpudeps_get out)
  list(INSERT ARGN -1 PROPERTY)
  get_property(_gpudeps_value ${ARGN})
  _gpudeps_return(_gpudeps_value)
endfunction()

# Empties the variables that follow.
macro(_gpudeps_clear)
  foreach(_gpudeps_name ${ARGN})
    set(${_gpudeps_name} "")
  endforeach()
endmacro()

# These hand a variable to the caller as <out>, or several as <out>_<name>. They do not leave the function.
macro(_gpudeps_return variable)
  set(${out} "${${variable}}" PARENT_SCOPE)
endmacro()
macro(_gpudeps_return_each)
  foreach(_gpudeps_name ${ARGN})
    set(${out}_${_gpudeps_name} "${${_gpudeps_name}}" PARENT_SCOPE)
  endforeach()
endmacro()

# Returns the first of what follows that is not empty.
function(_gpudeps_first out)
  string(REGEX MATCH "[^;]+" first "${ARGN}")
  _gpudeps_return(first)
endfunction()

# Notes one of the `rejections`, `warnings` or `causes` of a failure, to be printed at the end.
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
