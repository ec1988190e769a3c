# Repeats the last run's search without searching, if neither its inputs nor anything that it looked at has changed.
# journal.cmake writes down what a search looks at and what it does.

# Sets `replayed`.
macro(_gpudeps_replay)
  set(replayed FALSE)
  set(journal "${CMAKE_BINARY_DIR}/gpudeps/${lib_name}.journal")
  if(request_is_first AND DEFINED CACHE{GPUDEPS_JOURNAL_${lib_package}} AND EXISTS "${journal}")
    _gpudeps_hash_inputs(inputs)
    file(MD5 "${journal}" written)
    if("${inputs} ${written}" STREQUAL "$CACHE{GPUDEPS_JOURNAL_${lib_package}}")
      file(READ "${journal}" journal_text)
      cmake_language(EVAL CODE "${journal_text}")
    endif()
  endif()
endmacro()

# Everything that a search reads from variables and from the environment. A test holds the code against these names.
function(_gpudeps_hash_inputs out)
  get_cmake_property(names VARIABLES)
  string(
    CONCAT inputs
    "^(request_|lib_|place_|${request_name}_FIND_VERSION|GPUDEPS_ENV_|GPUDEPS_CHOICE_${lib_package}$|"
    "WIN32$|MSVC$|CUDAToolkit_VERSION$|"
    "CUDA_USE_STATIC_CUDA_RUNTIME$|CMAKE_CUDA_(COMPILER_ID|COMPILER_VERSION|FLAGS|RUNTIME_LIBRARY)$|"
    "CMAKE_(FIND_USE_|FIND_ROOT_|SYSROOT|.*_IMPLICIT_LINK_DIRECTORIES$)|"
    "CMAKE_(SYSTEM_)?(IGNORE_)?(PREFIX_|INCLUDE_|LIBRARY_)?PATH$|"
    "CMAKE_(CROSSCOMPILING|SYSTEM_PROCESSOR|LIBRARY_ARCHITECTURE|SIZEOF_VOID_P|LINKER|VERSION)$|"
    "CMAKE_([A-Z]+_LINKER_FLAGS|BUILD_RPATH|INSTALL_PREFIX|STAGING_PREFIX|SOURCE_DIR|CURRENT_SOURCE_DIR|BINARY_DIR)$)"
  )
  list(FILTER names INCLUDE REGEX "${inputs}")
  list(FILTER names INCLUDE REGEX "^[A-Za-z0-9_-]+$")
  list(REMOVE_DUPLICATES names)
  list(TRANSFORM names REPLACE ".+" "\\0=\${\\0}")

  set(hints ${request_root_variables} ${request_include_variables} ${request_library_variables})
  list(
    APPEND hints
    ${request_suggestions}
    ${lib_other_include_results}
    ${lib_other_library_results}
    ${lib_name}_LIBRARY
  )
  set(helps "")
  foreach(hint IN LISTS hints)
    _gpudeps_get(help CACHE ${hint} PROPERTY HELPSTRING)
    string(APPEND helps "${help}|")
  endforeach()
  string(REPLACE "{package}" ${lib_package} modules "${place_module_variables}")
  string(REGEX REPLACE "[^;]+" "\\0_HINTS;\\0_DIR" prefixed "${request_prefixes};${lib_name}")
  list(
    APPEND hints
    ${modules}
    ${prefixed}
    ${request_environment_roots}
    ${place_path_variables}
    ${place_sdk_environment}
  )
  list(
    APPEND hints
    ${place_python_variables}
    ${place_site_variables}
    ${place_environment_variables}
    ${place_${lib_platform}_environment}
  )
  list(APPEND hints ${place_${lib_platform}_variables} ${place_${lib_platform}_include_variables})
  list(
    APPEND hints
    PATH
    HOME
    LIBRARY_PATH
    PKG_CONFIG_PATH
    PKG_CONFIG_LIBDIR
    PYTHONNOUSERSITE
    PYTHONUSERBASE
    ProgramFiles
  )
  list(TRANSFORM hints REPLACE ".+" "\${\\0}|\$CACHE{\\0}|\$ENV{\\0}")
  string(CONFIGURE "${names};${hints}" values)
  string(MD5 hash "_gpudeps_ ${code_stamp} ${helps} ${values}")
  set(${out} ${hash} PARENT_SCOPE)
endfunction()

# The state of the folders, files and wildcards that a search looked at. It also sets `times`, their dates.
function(_gpudeps_hash_disk out folders files globs)
  set(state "")
  if(globs)
    file(GLOB state ${globs})
  endif()
  set(times "")
  foreach(path IN LISTS folders files)
    file(TIMESTAMP "${path}" changed "%s%f" UTC)
    list(APPEND times "${changed}")
  endforeach()
  foreach(path IN LISTS files)
    if(EXISTS "${path}" AND NOT IS_DIRECTORY "${path}")
      get_filename_component(real "${path}" REALPATH)
      file(SIZE "${path}" size)
      set(start "")
      if(size GREATER 262144)
        file(READ "${path}" start LIMIT 768 HEX)
      elseif(size GREATER 0)
        file(MD5 "${path}" start)
      endif()
      string(APPEND state "${real} ${size} ${start}")
    endif()
  endforeach()
  string(MD5 hash "${times} ${state}")
  set(${out} ${hash} PARENT_SCOPE)
  set(times "${times}" PARENT_SCOPE)
endfunction()
