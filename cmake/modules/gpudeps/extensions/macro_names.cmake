# For a library whose version macros stand for other macros, which hold the numbers.

# Gives those the names of the version macros in `text`.
function(_gpudeps_macro_names_read_header)
  foreach(macro IN LISTS lib_version_macros)
    if(text MATCHES "define[ \t]+${macro}[ \t(]+([A-Za-z_][A-Za-z0-9_]*)")
      string(REPLACE "${CMAKE_MATCH_1}" ${macro} text "${text}")
    endif()
  endforeach()
  set(text "${text}" PARENT_SCOPE)
endfunction()
