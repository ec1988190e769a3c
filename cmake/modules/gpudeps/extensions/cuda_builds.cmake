# For a library that has a build for each CUDA major, and no banner that tells which one a file is.

# Its packages may keep the builds side by side, as in include/libcudss/12 and lib/x86_64-linux-gnu/libcudss/12.
macro(_gpudeps_cuda_builds_adjust_request)
  string(REPLACE "{triplet}" ${call_triplet} own_dirs "${lib_library_dirs}")
  list(APPEND place_include_dirs ${lib_include_dirs})
  list(APPEND place_library_dirs ${own_dirs})
  string(APPEND place_folder "(/lib[^/]+/1[0-9]|/${lib_name}[/_]1[0-9]|/1[0-9][.0-9]*)?")
endmacro()

# Sets `fault`.
function(_gpudeps_cuda_builds_judge_library)
  if("${header};${library}" MATCHES "[/_](1[0-9])/[^/]+;.*/(1[0-9])/[^/]+$" AND NOT CMAKE_MATCH_1 EQUAL CMAKE_MATCH_2)
    set(fault "lies in the folder of another CUDA than ${header}" PARENT_SCOPE)
  endif()
endfunction()

# Sets `cuda` from a name in the file, else from the name of its folder or of its wheel.
function(_gpudeps_cuda_builds_read_version)
  if(fault OR cuda)
    return()
  endif()
  set(text "")
  list(TRANSFORM lib_platform_needs APPEND "{major}" OUTPUT_VARIABLE names)
  if(NOT file MATCHES "\\.a$")
    _gpudeps_find_text(text "${file}" ${names} ${lib_platform_banners})
  endif()
  string(REGEX REPLACE "(-packages)/.*" "\\1" site "${file}")
  string(REGEX REPLACE "/nvidia/[^/]+/lib/[^/]+$" "" site "${site}") # as pip's --target leaves it
  _gpudeps_below(wheels "${site}" *${lib_name}*_cu1?*.dist-info)
  list(TRANSFORM wheels REPLACE "^.*_cu(1[0-9])[^/]*$" "\\1")
  list(REMOVE_DUPLICATES wheels)
  if(text MATCHES "[0-9]+(\\.[0-9]+)?")
    set(cuda ${CMAKE_MATCH_0} PARENT_SCOPE)
  elseif(file MATCHES "(/nvidia/cu|_cuda|/lib[^/]*/([^/]+/)?([^/]+/)?)(1[0-9])(-archive)?(/lib)?/[^/]+$")
    set(cuda ${CMAKE_MATCH_4} PARENT_SCOPE)
  elseif(wheels MATCHES "^1[0-9]$")
    set(cuda ${wheels} PARENT_SCOPE)
  endif()
endfunction()
