# For a library with no banner. Its archives tell no version, and without a symbol none of its files does.

# GPUDEPS_STRICT asks for a version only where there could be one.
macro(_gpudeps_no_banner_judge_library)
  if(library MATCHES "\\.a$" OR NOT "symbols" IN_LIST lib_extensions)
    set(GPUDEPS_STRICT FALSE)
  endif()
endmacro()
