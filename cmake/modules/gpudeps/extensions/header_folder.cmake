# For a library whose header programs include both with its folder and without, as <rccl/rccl.h> and <rccl.h>.

# <package>-Headers is another name for the component `headers`.
macro(_gpudeps_header_folder_adjust_request)
  if(call_spellings MATCHES "-HEADERS(;|$)")
    set(call_headers_only TRUE)
  endif()
endmacro()

# Makes the INCLUDE_DIR of `install` the folder above the header's own.
function(_gpudeps_header_folder_complete_install)
  string(REGEX REPLACE "/${lib_header_folder}$" "" above "${header_dir}")
  set(install "${install};INCLUDE_DIR;${above}" PARENT_SCOPE) # the last counts
endfunction()

# Gives the private folder both spellings.
function(_gpudeps_header_folder_add_files)
  file(READ "${folder}/include/${lib_header}" text)
  file(CONFIGURE OUTPUT "${folder}/include/${lib_header_folder}/${lib_header}" CONTENT "@text@" @ONLY)
endfunction()
