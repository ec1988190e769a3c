# One find_package call, from start to end.
#
# An "install" is one release's headers with its libraries, kept as keywords and values. A function returns its result
# as <out>, or several as <out>_<name>. Beside its arguments it may read the constants lib_*, place_* and gpu_*,
# the request call_*, and its caller's `install` with the fields pick_*.

function(_gpudeps_find_package library)
  _gpudeps_read_request(${library} ${ARGN})
  _gpudeps_answer(install)
  _gpudeps_set_results()
endfunction()

# Returns the install, with its targets defined, or nothing.
function(_gpudeps_answer out)
  set(install "")
  if(TARGET ${call_target})
    _gpudeps_get(install TARGET ${call_target} _gpudeps_install) # an earlier call's
  endif()
  _gpudeps_unpack()
  _gpudeps_misfit(misfit "${pick_VERSION}" "${pick_COMPONENTS}")
  if(misfit OR NOT install)
    _gpudeps_search(install)
    _gpudeps_unpack()
    _gpudeps_check_choice(install)
    if(install)
      _gpudeps_make_private_folder(install)
    endif()
    _gpudeps_unpack()
    _gpudeps_record_choice()
    _gpudeps_report()
  endif()
  if(install)
    _gpudeps_define_targets()
  endif()
  _gpudeps_return(install)
endfunction()

# Sets pick_<KEYWORD> from `install`. Call it again when that changes.
macro(_gpudeps_unpack)
  set(values "VERSION;CUDA;HEADER;HEADER_DIR;INCLUDE_DIR;LIBRARY;LIBRARY_DIR;STEM;PROJECT_CUDA;STEP;ORIGIN;PRIVATE")
  cmake_parse_arguments(pick VERIFIED "${values};LOAD_DIR;WAS" "PARTS;COMPONENTS;GPU_DIRS;SHIPPED" ${install})
endmacro()
