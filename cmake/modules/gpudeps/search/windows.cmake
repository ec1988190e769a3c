# Windows keeps a library's DLLs in bin/, and the import libraries that programs link in lib/.

# The folder of DLLs that goes with a folder of import libraries. Any other folder stays as it is.
function(_gpudeps_dll_folder out folder)
  if(folder MATCHES "^(.*)/lib(/[0-9]+\\.[0-9]+)?(/${machine_windows_cpu})?$")
    set(prefix "${CMAKE_MATCH_1}")
    _gpudeps_below(found "${prefix}" "bin${CMAKE_MATCH_2}/${machine_windows_cpu}" "bin${CMAKE_MATCH_2}")
    if(found)
      list(GET found 0 folder)
    endif()
  endif()
  set(${out} "${folder}" PARENT_SCOPE)
endfunction()

# The import library of a DLL, or nothing. The installer has one for each CUDA version, in folders named after it.
function(_gpudeps_import_library out dll)
  set(${out} "" PARENT_SCOPE)
  get_filename_component(folder "${dll}" DIRECTORY)
  get_filename_component(name "${dll}" NAME)
  string(REGEX REPLACE "64_[0-9]+\\.dll$" "" stem "${name}")
  _gpudeps_prefix_of(prefix "${folder}")
  _gpudeps_expand(patterns ${place_windows_import_dirs})
  if(folder MATCHES "/bin/([0-9]+\\.[0-9]+)(/[^/]+)?$")
    string(REPLACE "*.*" "${CMAKE_MATCH_1}" patterns "${patterns}")
  endif()
  list(TRANSFORM patterns APPEND "/${stem}.lib")
  _gpudeps_below(found "${prefix}" ${patterns})
  if(found)
    list(GET found 0 found)
    set(${out} "${found}" PARENT_SCOPE)
  elseif(NOT MSVC AND NOT CMAKE_LINKER MATCHES "link(\\.exe)?$")
    # MinGW's linker takes the DLL itself, which is all that a wheel has.
    set(${out} "${dll}" PARENT_SCOPE)
  endif()
endfunction()

# What keeps the DLL that _gpudeps_judge has read from being linked, if anything does.
function(_gpudeps_check_import_library out)
  _gpudeps_import_library(import "${release_file}")
  set(problem "")
  if(install_static)
    set(problem "cannot be linked statically on Windows")
  elseif(NOT import)
    set(
      problem
      "has no import library, which this linker needs. NVIDIA's installer and zip have one, and so does conda"
    )
  elseif("${header_dir}|${folder}" MATCHES "/include/([0-9]+\\.[0-9]+)\\|.*/bin/([0-9]+\\.[0-9]+)(/[^/]+)?$")
    if(NOT CMAKE_MATCH_1 STREQUAL CMAKE_MATCH_2)
      set(problem "is for CUDA ${CMAKE_MATCH_2}, and the headers in ${header_dir} are not")
    endif()
  endif()
  set(${out} "${problem}" PARENT_SCOPE)
endfunction()
