# At the end of the configure: finds a target that links both a static library and a shared one that breaks it.

# What targets link is known only at the end of the configure, which CMake 3.19 can wait for.
function(_gpudeps_watch_links)
  if(CMAKE_VERSION VERSION_LESS 3.19)
    return()
  endif()
  set(mode WARNING)
  if(request_strict)
    set(mode SEND_ERROR)
  endif()
  set(call "_gpudeps_check_links [[${lib_title}]] [[${ARGN}]] [[${lib_static_conflicts}]] ${mode}")
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [=[${CMAKE_SOURCE_DIR}]=] CALL ${call})")
endfunction()

function(_gpudeps_conflict_text out cause)
  set(
    ${out}
    "The static ${lib_title} is linked with the shared CUDA runtime: ${cause}.
  Such a program can take the driver for a stub, and crash.
  Link the static runtime (CUDA::cudart_static), or the shared ${lib_title}."
    PARENT_SCOPE
  )
endfunction()

function(_gpudeps_check_links lib_title statics conflicts mode)
  _gpudeps_load(read/project)
  _gpudeps_project_targets(targets)
  _gpudeps_read_links()
  list(JOIN conflicts "|" conflicts)
  set(shared "")
  foreach(target IN LISTS targets)
    set(runtime "")
    if(NOT type_of_${target} STREQUAL "INTERFACE_LIBRARY")
      _gpudeps_get(runtime TARGET ${target} PROPERTY CUDA_RUNTIME_LIBRARY)
    endif()
    if(
      runtime MATCHES "^(Shared|SHARED|shared)$"
      OR links_of_${target} MATCHES "(^|;|^-l|;-l|::|/lib)(${conflicts})(\\.so[.0-9]*)?(;|$)"
    )
      list(APPEND shared ${target})
    endif()
  endforeach()

  _gpudeps_users(with_static ${statics})
  _gpudeps_users(with_shared ${shared})
  foreach(target IN LISTS with_static)
    if(target IN_LIST with_shared OR target IN_LIST shared)
      _gpudeps_conflict_text(text "the target ${target} links both")
      _gpudeps_say_once(${mode} "${text}")
      return()
    endif()
  endforeach()
endfunction()
