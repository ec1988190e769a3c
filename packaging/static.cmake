# Declares GPUDEPS_STATIC, which is on by default wherever the compiler can link statically.
include(CheckCXXSourceCompiles)

function(check_static_linking)
  set(CMAKE_REQUIRED_LINK_OPTIONS -static)
  check_cxx_source_compiles("#include <iostream>\nint main() { std::cout << 1; }" _gpudeps_can_link_statically)
endfunction()

function(choose_linking)
  set(help "Link the command statically, so that it runs under a broken LD_LIBRARY_PATH")
  set(
    cause
    "${CMAKE_CXX_COMPILER} cannot link statically. Fedora and RHEL need glibc-static and libstdc++-static for that"
  )
  if(DEFINED GPUDEPS_STATIC AND NOT GPUDEPS_STATIC)
    return()
  endif()
  check_static_linking()
  if(_gpudeps_can_link_statically)
    option(GPUDEPS_STATIC "${help}" ON)
    return()
  endif()
  # The next configure asks again, since the user may have installed them by then.
  unset(_gpudeps_can_link_statically CACHE)
  if(GPUDEPS_STATIC)
    message(FATAL_ERROR "${cause}. Install them, or pass -DGPUDEPS_STATIC=OFF.")
  endif()
  message(STATUS "gpudeps will be linked dynamically: ${cause}, and then -DGPUDEPS_STATIC=ON.")
  option(GPUDEPS_STATIC "${help}" OFF)
endfunction()

if(GPUDEPS_FUZZ)
  # The sanitizers cannot be linked statically.
  set(GPUDEPS_STATIC OFF)
endif()
choose_linking()
