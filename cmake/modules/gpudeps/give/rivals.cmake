# Warns where the project's own settings lead to another release than the chosen one.

# The release that a folder, or the library file in it, holds if that is not the chosen one; else nothing.
function(_gpudeps_rival_release out path)
  set(${out} "" PARENT_SCOPE)
  if(NOT IS_DIRECTORY "${path}")
    get_filename_component(path "${path}" DIRECTORY)
  endif()
  _gpudeps_load(search/reasons)
  _gpudeps_majors(majors "${path}")
  foreach(major IN LISTS majors)
    _gpudeps_read_release("${path}" ${major} FALSE)
    if(release_version STREQUAL install_version)
      set(${out} "" PARENT_SCOPE)
      return()
    elseif(release_version)
      set(${out} "${release_version}" PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# These results are left as the user set them.
function(_gpudeps_warn_of_rival_variables)
  foreach(variable IN LISTS ARGN)
    _gpudeps_user_value(path ${variable})
    set(release "")
    if(NOT IS_ABSOLUTE "${path}")
      continue()
    elseif(variable IN_LIST lib_other_include_results)
      _gpudeps_header_facts("${path}")
      set(release "${header_version}")
    elseif(install_file)
      _gpudeps_rival_release(release "${path}")
    endif()
    if(release AND NOT release STREQUAL install_version)
      list(GET lib_root_variables 0 root)
      _gpudeps_warn(
        "The build takes ${lib_title} ${install_version}, but ${variable} names ${release}, and stays as it is.
    ${variable}=${path}  (-U${variable} clears it)
  To take that release, point ${root} to it."
      )
    endif()
  endforeach()
endfunction()

function(_gpudeps_warn_of_rival_targets)
  foreach(target IN LISTS request_foreign_targets)
    set_property(GLOBAL PROPERTY _gpudeps_unrepeatable TRUE)
    _gpudeps_load(read/target)
    _gpudeps_read_foreign_target(${target})
    set(release "")
    if(files)
      _gpudeps_rival_release(release "${files}")
    endif()
    if(release)
      list(GET lib_root_variables 0 root)
      _gpudeps_warn(
        "The build takes ${lib_title} ${install_version}, but ${target} is already defined, and links ${release}.
    ${files}
  To take that release, point ${root} to it."
      )
    endif()
  endforeach()
endfunction()

# The linker flags and CMAKE_BUILD_RPATH come before any folder that a target adds. conda's compilers set such flags.
function(_gpudeps_warn_of_rival_search_path flags)
  if(NOT install_file OR install_static)
    return()
  endif()
  string(REGEX MATCHALL "-rpath(=|,| +-Wl,| +-Xlinker +)(\"[^\"]*|'[^']*|[^ ,]+)" folders "${flags}")
  list(TRANSFORM folders REPLACE "^-rpath(=|,| +-Wl,| +-Xlinker +)[\"']?" "")
  string(REPLACE ":" ";" folders "${folders}")
  foreach(folder IN LISTS folders CMAKE_BUILD_RPATH)
    _gpudeps_below(rival "${folder}" ${install_soname})
    if(NOT rival)
      continue()
    endif()
    _gpudeps_rival_release(release "${rival}")
    if(release)
      _gpudeps_warn(
        "The build takes ${lib_title} ${install_version}, but its programs will load ${release}.
    ${rival}  (its folder is in the linker flags or in CMAKE_BUILD_RPATH)
  Put the chosen folder before it there: ${install_library_dir}"
      )
    endif()
    return()
  endforeach()
endfunction()
