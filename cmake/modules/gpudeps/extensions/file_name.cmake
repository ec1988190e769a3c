# For a library whose bytes do not tell its version. The real file's name can show a mismatch, but verifies nothing.

# Sets `version`.
function(_gpudeps_file_name_read_version)
  get_filename_component(real "${file}" REALPATH)
  if(NOT fault AND real MATCHES "\\.so\\.([0-9]+\\.[0-9]+\\.[0-9]+)(\\.[0-9]+)?$")
    set(version ${CMAKE_MATCH_1} PARENT_SCOPE)
  endif()
endfunction()

macro(_gpudeps_file_name_complete_install)
  list(REMOVE_ITEM install VERIFIED)
endmacro()
