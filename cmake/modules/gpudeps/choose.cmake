# A search in full: choose one install, report it, and give the results.
_gpudeps_load(machine inputs paths journal read/facts)
_gpudeps_load(search/hints search/walk search/homes search/judge search/release)
_gpudeps_load(search/python search/platform search/platform_headers)
_gpudeps_load(give/report give/record give/results give/files give/targets)

macro(_gpudeps_prepare)
  _gpudeps_now(search_started)
  _gpudeps_read_machine()
  _gpudeps_read_limits()
  set(
    install_fields
    found
    source
    header_dir
    header
    version
    version_code
    soname
    library_dir
    file
    static
    parts
  )
  list(
    APPEND install_fields
    part_files
    verified
    cuda
    platform_dirs
    platform_version
    platform_source
  )
  foreach(field IN LISTS install_fields)
    set(install_${field} "")
  endforeach()
  foreach(
    note
    IN
    ITEMS cause warnings rejections rejections_json effects folders files globs unrepeatable
  )
    set_property(GLOBAL PROPERTY _gpudeps_${note} "")
  endforeach()
endmacro()

# Sets install_*, and on failure the `cause` note. One build has one install of each library.
function(_gpudeps_choose)
  set(install_found FALSE)
  if(request_is_first)
    _gpudeps_search()
  else()
    _gpudeps_load(search/again)
    _gpudeps_choose_again()
  endif()
  _gpudeps_return_install()
endfunction()

function(_gpudeps_search)
  _gpudeps_follow_variables()
  set(variables_bind "${variables_bind}" PARENT_SCOPE)
  if(NOT variables_bind)
    _gpudeps_load(search/sources)
    _gpudeps_follow_environment()
    if(NOT install_found AND NOT request_hints_only)
      _gpudeps_walk(paths settle python packages toolkits system)
    endif()
    if(NOT install_found AND request_last_resort)
      _gpudeps_follow_last_resort()
    endif()
  endif()
  _gpudeps_return_install()
endfunction()

macro(_gpudeps_conclude)
  _gpudeps_report()
  if(install_found)
    _gpudeps_define_targets()
    _gpudeps_list_results(results)
    cmake_language(EVAL CODE "${results}")
    if(request_is_first AND request_replays AND NOT request_debug AND NOT CMAKE_SCRIPT_MODE_FILE)
      _gpudeps_save_journal("${results}")
    endif()
  else()
    foreach(prefix IN LISTS request_prefixes)
      set(${prefix}_FOUND FALSE PARENT_SCOPE)
    endforeach()
  endif()
endmacro()

# Hands the install in this scope to the caller.
macro(_gpudeps_return_install)
  foreach(field IN LISTS install_fields)
    set(install_${field} "${install_${field}}" PARENT_SCOPE)
  endforeach()
endmacro()
