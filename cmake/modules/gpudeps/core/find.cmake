# One find_package call, from start to end. Private names start with the release of gpudeps.
#
# A function returns its result in its first argument. Beside its arguments it reads only what _gpudeps_read_request
# sets, once: the request call_*, and the constants lib_*, place_* and gpu_*.

function(_gpudeps_find_package library)
  _gpudeps_read_request(${library} ${ARGN})
  _gpudeps_answer(install)
  _gpudeps_set_results(install)
endfunction()

# Returns the install, or nothing. An earlier call's target carries one, which is taken again if it fits.
function(_gpudeps_answer out)
  set(install "")
  if(TARGET ${call_target})
    _gpudeps_get(install TARGET ${call_target} _gpudeps_install)
  endif()
  _gpudeps_unpack(install)
  _gpudeps_misfit(misfit "${its_VERSION}" "${its_COMPONENTS}")
  if(misfit OR NOT install)
    _gpudeps_search(install)
    _gpudeps_check_choice(install "${install}")
    if(install)
      _gpudeps_make_private_folder(install "${install}")
    endif()
    _gpudeps_record_choice("${install}")
    _gpudeps_report("${install}")
  endif()
  if(install)
    _gpudeps_define_targets("${install}")
  endif()
  _gpudeps_return(install)
endfunction()

# An install is one release's header with its library, kept as keywords and values. This sets its_<KEYWORD> from one.
# _gpudeps_judge makes it, _gpudeps_choose adds STEP, and _gpudeps_add_toolkit and _gpudeps_make_private_folder the rest.
macro(_gpudeps_unpack variable)
  set(values "VERSION;HEADER;HEADER_DIR;INCLUDE_DIR;LIBRARY;LIBRARY_DIR;CUDA;PROJECT_CUDA;STEP;ORIGIN;PRIVATE;LOAD_DIR")
  cmake_parse_arguments(its VERIFIED "${values}" "COMPONENTS;PARTS;GPU_DIRS;SHIPPED" ${${variable}})
endmacro()
