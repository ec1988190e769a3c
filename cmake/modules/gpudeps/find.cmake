# One call, from the request to its results.
#
# Functions see their callers' variables, and share them by prefix: lib_* and place_* are the tables, request_* is what
# was asked for, and install_* describes one install. A module that stands in for another calls the two macros itself,
# and adjusts the request between them.

function(_gpudeps_find_package library)
  _gpudeps_begin(${library})
  _gpudeps_finish()
endfunction()

# Further arguments are more prefixes for hints and results.
macro(_gpudeps_begin library)
  _gpudeps_read_tables(${library})
  _gpudeps_package_name(request_name)
  _gpudeps_read_request(${request_name} ${ARGN})
endmacro()

# Sets install_* and result_* here, and the results in the scope of whoever called the module.
macro(_gpudeps_finish)
  _gpudeps_replay()
  if(NOT replayed)
    _gpudeps_load(choose)
    _gpudeps_prepare()
    _gpudeps_choose()
    _gpudeps_conclude()
  endif()
endmacro()

# For a module that stands in for another: one more result, which a later call will not take for a hint.
macro(_gpudeps_also_give result variable)
  set(${result} "${${variable}}" PARENT_SCOPE)
  set_property(GLOBAL APPEND PROPERTY GPUDEPS_GAVE_${result} "${${variable}}")
endmacro()

# For the same: `libraries`, with all else that the main target puts on a link line.
function(_gpudeps_whole_link_line out)
  _gpudeps_get(more TARGET ${lib_package}::${lib_name} PROPERTY INTERFACE_LINK_LIBRARIES)
  list(FILTER more EXCLUDE REGEX "::")
  if(more)
    list(REMOVE_ITEM libraries ${more})
  endif()
  set(${out} ${libraries} ${more} PARENT_SCOPE)
endfunction()

# get_property unsets its variable where there is no value, which would uncover a project's cache entry of that name.
macro(_gpudeps_get out)
  get_property(_gpudeps_value ${ARGN})
  set(${out} "${_gpudeps_value}")
endmacro()

function(_gpudeps_say_once mode text)
  string(MD5 key "${text}")
  _gpudeps_get(said GLOBAL PROPERTY _gpudeps_said_${key})
  if(NOT said)
    set_property(GLOBAL PROPERTY _gpudeps_said_${key} TRUE)
    message(${mode} "${text}")
  endif()
endfunction()
