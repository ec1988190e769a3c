# Warnings, and what is printed.

# Logs the warnings. Returns `install`, or nothing if one of them is fatal.
function(_gpudeps_check_choice out install)
  _gpudeps_unpack(install)
  _gpudeps_get(earlier GLOBAL GPUDEPS_${lib_package}_HEADER_DIR)
  if(install AND earlier AND NOT its_HEADER_DIR STREQUAL earlier)
    _gpudeps_log(warnings "This build has two installs of ${lib_title}: ${earlier} and ${its_HEADER_DIR}")
    if(TARGET ${lib_package}::headers) # which would give the other's headers
      set(install "")
    endif()
  endif()
  if(its_CUDA AND NOT its_CUDA MATCHES "^${its_PROJECT_CUDA}")
    _gpudeps_log(warnings "${its_LIBRARY} is for CUDA ${its_CUDA}, not the project's ${its_PROJECT_CUDA}.")
  endif()
  _gpudeps_get(fails_strict GLOBAL _gpudeps_warnings)
  # Python loads its own wheel, whatever an extension was built against. But pip and uv throw a build's Python away.
  _gpudeps_wheels(wheels)
  _gpudeps_other_release(python "${install}" "Python will load" "${wheels}")
  if(python AND NOT "$ENV{PYTHONPATH};${wheels}" MATCHES "build-env-|/builds-v[0-9]+/")
    _gpudeps_log(warnings "${python}")
    if(its_STEP MATCHES "preferred|usual") # a user who names an install has overruled Python's
      set(fails_strict TRUE)
    endif()
  endif()
  if(install AND fails_strict AND GPUDEPS_STRICT)
    set_property(GLOBAL PROPERTY _gpudeps_causes "GPUDEPS_STRICT is on, and allows no warning.")
    set(install "")
  endif()
  _gpudeps_return(install)
endfunction()

# Returns a warning if the first copy of the library in the `folders`, or a file that follows, is of another release.
function(_gpudeps_other_release out install subject folders)
  _gpudeps_unpack(install)
  set(warning "")
  if(its_LIBRARY MATCHES "/([^/]+\\.so[.0-9]*)$")
    _gpudeps_below(copies "${folders}" ${CMAKE_MATCH_1} lib/${CMAKE_MATCH_1})
    _gpudeps_first(first ${copies})
    list(APPEND ARGN ${first})
  endif()
  list(REMOVE_ITEM ARGN "${its_LIBRARY}")
  foreach(file IN LISTS ARGN)
    _gpudeps_read_library(facts "${file}")
    list(POP_FRONT facts fault version)
    if(fault OR (version AND NOT version VERSION_EQUAL its_VERSION))
      _gpudeps_first(state ${fault} "is of ${version}")
      set(warning "The build takes ${lib_title} ${its_VERSION}, but ${subject} ${file}, which ${state}.")
    endif()
  endforeach()
  _gpudeps_return(warning)
endfunction()

# For what shows only after the search.
function(_gpudeps_warn text)
  if(text AND GPUDEPS_STRICT)
    message(SEND_ERROR "${text}\nGPUDEPS_STRICT makes this an error.")
  elseif(text)
    message(WARNING "${text}")
  endif()
endfunction()

function(_gpudeps_report install)
  _gpudeps_unpack(install)
  _gpudeps_get(warnings GLOBAL _gpudeps_warnings)
  if(NOT install)
    _gpudeps_get(causes GLOBAL _gpudeps_causes)
    _gpudeps_get(rejections GLOBAL _gpudeps_rejections)
    list(TRANSFORM rejections REPLACE "^(.*)\n(.*)\n" "\\1 (from \\2)\n    ")
    string(JOIN " " text "Could NOT find" ${call_name} ${${call_name}_FIND_VERSION})
    string(
      JOIN "\n  "
      text
      "${text}."
      ${causes}
      ${warnings}
      ${rejections}
      "Set ${lib_package}_ROOT to a whole install."
    )
    if(${call_name}_FIND_REQUIRED OR call_REQUIRED)
      message(FATAL_ERROR "${text}")
    elseif(NOT ${call_name}_FIND_QUIETLY)
      message(STATUS "${text}")
    endif()
  elseif(NOT ${call_name}_FIND_QUIETLY)
    foreach(warning IN LISTS warnings)
      message(WARNING "${warning}")
    endforeach()
    list(TRANSFORM its_CUDA PREPEND "CUDA ")
    list(REMOVE_ITEM call_was ${its_VERSION})
    list(TRANSFORM call_was PREPEND "was ")
    string(JOIN ", " notes ${its_CUDA} ${its_ORIGIN} ${call_was})
    if(its_LIBRARY AND NOT its_VERIFIED)
      string(APPEND notes ", unverified")
    endif()
    _gpudeps_first(path ${its_LIBRARY} "${its_HEADER_DIR}")
    message(STATUS "Found ${call_name} ${its_VERSION} (${notes}): ${path}")
  endif()
endfunction()
