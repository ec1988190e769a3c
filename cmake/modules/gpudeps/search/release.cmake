# The libraries of one release, read together.

# Reads one major's libraries in a folder. Sets release_file, _parts, _part_files, _version, _cuda and _verified
# (the version, if the core gave it); or release_problem, which is about the file release_culprit.
function(_gpudeps_read_release folder major static)
  foreach(
    field
    IN
    ITEMS problem parts part_files version verified cuda
  )
    set(release_${field} "")
  endforeach()
  _gpudeps_file_names(soname "${layout_shared_name}" "" ${major})
  set(release_file "${folder}/${soname}")
  set(core "${release_file}")
  if(static OR lib_core_parts)
    _gpudeps_load(search/parts)
    _gpudeps_list_files("${folder}" ${major} ${static})
  endif()

  set(files "${core}" "${release_file}" ${release_part_files})
  list(REMOVE_DUPLICATES files)
  foreach(file IN LISTS files)
    if(file STREQUAL core)
      set(role core)
    elseif(file STREQUAL release_file)
      set(role front)
    else()
      set(role part)
    endif()
    _gpudeps_library_facts("${file}" ${role})
    get_filename_component(name "${file}" NAME)
    if(file_problem)
      set(release_problem "${file_problem}")
    elseif(NOT file_has_call AND NOT role STREQUAL "part")
      set(release_problem "is not ${lib_title}: it does not export ${lib_version_call}")
    elseif(file_soname AND NOT file_soname STREQUAL name)
      set(release_problem "is another library under this name: its SONAME is ${file_soname}")
    elseif(role STREQUAL "core")
      set(release_version "${file_version}")
      set(release_verified "${file_version}")
      set(release_cuda "${file_cuda}")
      set(release_culprit "${file}")
    elseif(file_version AND NOT release_version)
      set(release_version "${file_version}")
      set(release_culprit "${file}")
    elseif(file_version AND NOT file_version STREQUAL release_version)
      set(release_problem "is of release ${file_version}, but ${release_culprit} is of ${release_version}")
    endif()
    if(release_problem)
      set(release_culprit "${file}")
      break()
    endif()
  endforeach()
  foreach(
    field
    IN
    ITEMS problem culprit file parts part_files version verified cuda
  )
    set(release_${field} "${release_${field}}" PARENT_SCOPE)
  endforeach()
endfunction()
