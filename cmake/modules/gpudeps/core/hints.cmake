# Find modules keep their results under names that are also hints, so an old result can look like the user's word.
# Returns those of the variables that follow whose author fits `wanted`: the `user`, a `module`, or somebody `unknown`.
function(_gpudeps_hints_by out wanted)
  set(hints "")
  _gpudeps_get(our_result GLOBAL GPUDEPS_${lib_package}_HEADER_DIR)
  foreach(name IN LISTS ARGN)
    set(value "${${name}}")
    if(NOT value OR (name IN_LIST call_libraries AND NOT value MATCHES "[/\\]")) # unset, or no path
      continue()
    endif()
    _gpudeps_get(help CACHE ${name} HELPSTRING) # in the cache, only this tells who made an entry
    set(author user)
    if(NOT value STREQUAL "$CACHE{${name}}") # a normal variable
      if(name MATCHES "_(INCLUDE_DIRS|LIBRARIES)$" OR value STREQUAL our_result)
        set(author module)
      endif()
    elseif(help MATCHES "on the command line" OR name IN_LIST call_roots)
      set(${name} "" CACHE PATH "${help}") # only adds a type, which makes the path absolute and keeps the help
    elseif(help MATCHES "^Path to a (file|library)\\.$") # from find_path or find_library
      set(author module)
    else()
      set(author unknown)
    endif()
    if(author MATCHES "${wanted}")
      list(APPEND hints ${name})
    endif()
  endforeach()
  _gpudeps_return(hints)
endfunction()
