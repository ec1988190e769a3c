# Static libraries: what they need on the link line, and what must not be there.

# Defines `target` for the archives in install_*, and a target for each part.
function(_gpudeps_define_static_targets target)
  _gpudeps_static_needs(needs)
  if(install_parts)
    # Parts register themselves from static constructors, and call each other in both directions.
    set(archives -Wl,--push-state,--whole-archive ${install_part_files} -Wl,--pop-state)
    _gpudeps_define_spellings("${headers};${archives};${needs}" ${target})
    if(target STREQUAL main)
      list(TRANSFORM install_parts PREPEND ${main}_ OUTPUT_VARIABLE parts)
      _gpudeps_define_spellings(${main} ${parts})
    endif()
  else()
    _gpudeps_import(${target} STATIC IMPORTED_LOCATION "${install_file}" INTERFACE_LINK_LIBRARIES "${headers};${needs}")
  endif()

  if(lib_static_conflicts AND (request_strict OR NOT request_quiet))
    set(spellings ${target})
    if(target STREQUAL main)
      list(APPEND spellings ${main}_static ${lib_other_targets})
    endif()
    _gpudeps_do(_gpudeps_load give/link_check)
    _gpudeps_do(_gpudeps_watch_links ${spellings})
  endif()
endfunction()

# Defines <main>_static, if the archives beside the chosen library are of its release.
function(_gpudeps_offer_static_target)
  if(install_static)
    _gpudeps_define_spellings(${main} ${main}_static)
    return()
  endif()
  string(REGEX MATCH "[0-9]+$" major "${install_soname}")
  _gpudeps_read_release("${install_library_dir}" ${major} TRUE)
  if(NOT release_problem AND (release_version STREQUAL install_version OR (NOT release_version AND NOT request_strict)))
    foreach(field IN ITEMS file parts part_files)
      set(install_${field} "${release_${field}}")
    endforeach()
    _gpudeps_define_static_targets(${main}_static)
  endif()
endfunction()

# The catalog's lib_static_needs from the toolkit whose headers the target supplies, and the system's usual ones.
function(_gpudeps_static_needs out)
  set(folders "")
  if(install_platform_dirs)
    list(GET install_platform_dirs 0 toolkit)
    _gpudeps_below(folders "${toolkit}/.." lib64 lib "lib/${machine_triplet}")
  endif()
  list(
    APPEND folders
    "${install_library_dir}"
    ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES}
    ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES}
  )
  set(needs "")
  foreach(need IN LISTS lib_static_needs)
    string(REPLACE "|" ";" names "${need}")
    set(found "")
    foreach(folder IN LISTS folders)
      foreach(name IN LISTS names)
        if(NOT found)
          _gpudeps_below(found "${folder}" lib${name}.so lib${name}.a)
        endif()
        # A wheel has only the SONAME.
        if(NOT found AND NOT name MATCHES "_static$")
          _gpudeps_below(found "${folder}" "lib${name}.so.?" "lib${name}.so.??")
        endif()
      endforeach()
    endforeach()
    if(found)
      list(GET found 0 found)
      list(APPEND needs "${found}")
    endif()
  endforeach()
  set(
    ${out}
    ${needs}
    stdc++
    m
    pthread
    dl
    rt
    PARENT_SCOPE
  )
endfunction()

# What can be told of the CUDA runtime when the package is found.
function(_gpudeps_check_static_runtime)
  if(NOT lib_static_conflicts)
    return()
  endif()
  _gpudeps_static_needs(needs)
  list(JOIN lib_static_conflicts "|" conflicts)
  string(TOLOWER "${CMAKE_CUDA_RUNTIME_LIBRARY}" runtime)
  if(runtime STREQUAL "shared")
    set(cause "CMAKE_CUDA_RUNTIME_LIBRARY is Shared")
  elseif(CMAKE_CUDA_FLAGS MATCHES "-cudart[ =]+shared")
    set(cause "CMAKE_CUDA_FLAGS has -cudart shared")
  elseif(DEFINED CUDA_USE_STATIC_CUDA_RUNTIME AND NOT CUDA_USE_STATIC_CUDA_RUNTIME)
    set(cause "CUDA_USE_STATIC_CUDA_RUNTIME is off")
  elseif(needs MATCHES "([^;]*/lib(${conflicts})\\.so[^;]*)")
    set(cause "the toolkit has only ${CMAKE_MATCH_1}")
  else()
    return()
  endif()
  _gpudeps_load(give/link_check)
  _gpudeps_conflict_text(text "${cause}")
  _gpudeps_warn("${text}")
endfunction()
