# Warnings about an install that passed.

function(_gpudeps_warn_of_other_cuda)
  string(REGEX MATCH "^[0-9]+" major "${install_platform_version}")
  _gpudeps_load(give/advice)
  _gpudeps_install_commands(commands ${major})
  set(built "${lib_title} ${install_version} is built for CUDA ${install_cuda}")
  _gpudeps_warn(
    "${built}, but the project uses CUDA ${install_platform_version}.
    ${install_file}
  To install one for CUDA ${major}:${commands}"
  )
endfunction()

# `folder` is the first in the Python environment that holds the library. Its headers would be in one of `homes`.
function(_gpudeps_warn_of_python_copy homes folder)
  list(TRANSFORM layout_include_dirs APPEND "/${lib_header}" OUTPUT_VARIABLE patterns)
  foreach(home IN LISTS homes)
    _gpudeps_below(headers "${home}" ${patterns})
    if(headers)
      return()
    endif()
  endforeach()
  _gpudeps_load(search/reasons)
  _gpudeps_majors(majors "${folder}")
  set(text "")
  foreach(major IN LISTS majors)
    _gpudeps_read_release("${folder}" ${major} FALSE)
    if(release_version STREQUAL install_version)
      return()
    elseif(release_version AND NOT text)
      set(
        text
        "The build takes ${lib_title} ${install_version}, but Python will load ${release_version}, which has no headers.
    ${install_version}  ${install_header_dir}
    ${release_version}  ${release_file}  (from ${walk_source})
  Install the headers of ${release_version}, or ${lib_title} ${install_version}, in that environment."
      )
    endif()
  endforeach()
  if(text)
    _gpudeps_warn("${text}")
  endif()
endfunction()
