# One call, from the request to its results.
#
# Functions see their callers' variables, and share them by prefix: lib_* and place_* are the tables, request_* is what
# was asked for, and install_* describes one install. A module that stands in for another calls the two macros below
# itself, and adjusts request_* between them.

function(_gpudeps_find_package library)
  _gpudeps_begin(${library} "${CMAKE_FIND_PACKAGE_NAME}")
  _gpudeps_finish()
endfunction()

macro(_gpudeps_begin library name)
  _gpudeps_read_tables(${library})
  _gpudeps_read_machine()
  _gpudeps_read_request("${name}")
endmacro()

macro(_gpudeps_finish)
  _gpudeps_choose()
  _gpudeps_conclude()
endmacro()

# Reports the choice, and sets the results in the scope of whoever called the module.
macro(_gpudeps_conclude)
  _gpudeps_report()
  if(install_found)
    _gpudeps_define_targets()
    _gpudeps_give_results()
  endif()
  foreach(prefix IN LISTS request_prefixes)
    set(${prefix}_FOUND ${install_found} PARENT_SCOPE)
  endforeach()
endmacro()

# Hands the install in this scope to the caller.
macro(_gpudeps_return_install)
  foreach(field IN LISTS install_fields)
    set(install_${field} "${install_${field}}" PARENT_SCOPE)
  endforeach()
endmacro()

# Sets install_*, and on failure the `cause` note. One build has one install of each library.
function(_gpudeps_choose)
  set(install_found FALSE)
  foreach(note IN ITEMS cause warnings rejections rejections_json)
    set_property(GLOBAL PROPERTY _gpudeps_${note} "")
  endforeach()
  get_property(earlier GLOBAL PROPERTY GPUDEPS_${lib_package}_HEADER_DIR)
  if(earlier OR TARGET ${lib_package}::${lib_name})
    _gpudeps_load(search/again)
    _gpudeps_choose_again()
  else()
    _gpudeps_search()
  endif()
  _gpudeps_return_install()
endfunction()

function(_gpudeps_search)
  _gpudeps_follow_variables()
  if(NOT variables_bind)
    _gpudeps_load(search/sources)
    _gpudeps_follow_environment()
    if(NOT install_found AND NOT request_hints_only)
      _gpudeps_walk(paths settle python packages toolkits system)
    endif()
  endif()
  _gpudeps_return_install()
endfunction()
