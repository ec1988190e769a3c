# At the end of the configure: keeps a header in one of the project's own include folders from beating the chosen one.
_gpudeps_load(read/project)

# Those folders come before the forwarding headers, which an imported target can only add as an option.
# `ours` matches the names of the library's targets.
function(
  _gpudeps_put_headers_first
  package
  ours
  header
  own
  forwarding
)
  _gpudeps_get(has_two_installs GLOBAL PROPERTY GPUDEPS_${package}_HAS_TWO)
  if(has_two_installs)
    return()
  endif()
  _gpudeps_project_targets(targets)
  set(folders "")
  foreach(target IN LISTS targets)
    foreach(property IN ITEMS INCLUDE_DIRECTORIES INTERFACE_INCLUDE_DIRECTORIES)
      _gpudeps_get(more TARGET ${target} PROPERTY ${property})
      list(APPEND folders ${more})
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES folders)
  list(TRANSFORM folders REPLACE "^[$]<BUILD_INTERFACE:(.*)>$" "\\1")
  set(has_rival FALSE)
  foreach(folder IN LISTS folders)
    if(EXISTS "${folder}/${header}" AND NOT folder STREQUAL own)
      set(has_rival TRUE)
    endif()
  endforeach()
  if(NOT has_rival)
    return()
  endif()

  _gpudeps_read_links()
  set(linked "")
  foreach(target IN LISTS targets)
    list(APPEND linked ${links_of_${target}})
  endforeach()
  list(FILTER linked INCLUDE REGEX "${ours}")
  list(REMOVE_DUPLICATES linked)
  _gpudeps_users(users ${linked})
  foreach(target IN LISTS users)
    if(NOT type_of_${target} STREQUAL "INTERFACE_LIBRARY")
      target_include_directories(${target} BEFORE PRIVATE "${forwarding}")
    endif()
  endforeach()
endfunction()
