# For a library whose main file only passes calls on to its parts, of which the core has the version.

macro(_gpudeps_core_part_adjust_request)
  _gpudeps_clear(call_cores call_archives)
  foreach(stem IN LISTS lib_files)
    if(lib_file_${stem}_ROLE STREQUAL "core")
      list(APPEND call_cores ${stem})
    endif()
  endforeach()
  list(APPEND call_stems ${call_cores}) # the archives have no main file
endmacro()

# Sets `file` and `stem` to the core part beside a main file, so that its version is read. Without one, sets `problem`.
function(_gpudeps_core_part_read_version)
  if(problem OR NOT stem STREQUAL lib_stem OR file MATCHES "\\.a$|\\.so\\.[1-7](\\.[.0-9]+)?$|64_[1-7]\\.dll$")
    return()
  endif()
  foreach(core IN LISTS call_cores)
    string(REGEX REPLACE "${stem}([^/]+)$" "${core}\\1" path "${file}")
    if(EXISTS "${path}")
      _gpudeps_damage(problem "${path}")
      set(problem "${problem}" PARENT_SCOPE)
      set(file "${path}" PARENT_SCOPE)
      set(stem ${core} PARENT_SCOPE)
      return()
    endif()
  endforeach()
  _gpudeps_find_text(core "${file}" ${call_cores})
  if(core MATCHES "^[a-z_]+")
    set(problem "only passes calls on, and its core part ${CMAKE_MATCH_0} is not beside it" PARENT_SCOPE)
  endif()
endfunction()

# Sets found_problem.
function(_gpudeps_core_part_check_parts)
  if(stem IN_LIST call_cores AND NOT library MATCHES "\\.a$")
    set(found_problem "has no main library beside it" PARENT_SCOPE)
  endif()
endfunction()

# Adds the parts that a program must link to `items`.
function(_gpudeps_core_part_add_link_items)
  string(REPLACE "${pick_LIBRARY_DIR}/" "${pick_LOAD_DIR}/" parts "${pick_PARTS}")
  if(pick_STEM IN_LIST call_cores) # the archives register themselves from static constructors
    set(items -Wl,--push-state,--whole-archive ${items} ${parts} -Wl,--pop-state PARENT_SCOPE)
  elseif(parts AND pick_VERSION VERSION_LESS lib_link_parts_before AND NOT WIN32) # they cannot find each other
    set(items ${items} -Wl,--push-state,--no-as-needed ${parts} -Wl,--pop-state PARENT_SCOPE)
  endif()
endfunction()

# Defines a target for each part, and <main target>_all.
function(_gpudeps_core_part_define_parts)
  set(all ${call_target})
  if(pick_STEM IN_LIST call_cores)
    _gpudeps_define_interfaces("${lib_package}::headers;${items}" ${call_target})
    list(REMOVE_ITEM pick_COMPONENTS headers ${lib_name})
    list(TRANSFORM pick_COMPONENTS PREPEND ${call_target}_)
    _gpudeps_define_interfaces(${call_target} ${pick_COMPONENTS})
  endif()
  string(REPLACE "${pick_LIBRARY_DIR}/" "${pick_LOAD_DIR}/" parts "${pick_PARTS}")
  foreach(file IN LISTS parts)
    _gpudeps_name_part(part "${file}")
    _gpudeps_define_library(${lib_package}::${part_stem} "${file}")
    # Engines come and go within a major, so a program that linked one would not start on another release.
    if(lib_file_${part_stem}_OPENED_BY STREQUAL "main")
      list(APPEND all ${lib_package}::${part_stem})
    endif()
  endforeach()
  _gpudeps_define_interfaces("${all}" ${call_target}_all)
endfunction()
