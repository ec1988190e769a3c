# Run by CPack on the staged files: moves to Debian's places what the usual ones would hide there.
set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")
if(CPACK_GENERATOR STREQUAL "DEB" AND EXISTS "${share}/gpudeps/LICENSE")
  file(MAKE_DIRECTORY "${share}/doc/gpudeps")
  configure_file("${share}/gpudeps/LICENSE" "${share}/doc/gpudeps/copyright" COPYONLY)
  if(EXISTS "${share}/zsh/site-functions")
    file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
  endif()
endif()
