# From places to an install. Each header picks the library that goes with it.

# Returns the first install in the PLACES that is built for the project's CUDA major, else the first of any, or nothing.
# INCLUDES and LIBRARIES replace that part of every place. `source` says what led here, and MODE goes to find_file.
function(_gpudeps_choose out source)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "STEP;MODE" "PLACES;INCLUDES;LIBRARIES")
  _gpudeps_first(places "${arg_PLACES}" "${arg_INCLUDES};${arg_LIBRARIES}")
  _gpudeps_prefixes_at(prefixes ${places})
  set(fallback "")
  foreach(prefix IN LISTS prefixes)
    if(GPUDEPS_DEBUG)
      message(STATUS "${lib_title}: trying ${prefix} (from ${source})")
    endif()
    _gpudeps_first(homes "${arg_INCLUDES}" "${prefix}")
    _gpudeps_files_in(headers "${arg_MODE}" "${homes}" "${place_include_dirs}" ${lib_header})
    foreach(header IN LISTS headers)
      _gpudeps_read_header(version "${header}")
      _gpudeps_first(homes "${arg_LIBRARIES}" "${prefix}")
      _gpudeps_libraries_in(libraries "${arg_MODE}" "${version}" ${homes})
      string(COMPARE EQUAL "${libraries}${arg_LIBRARIES}" "" apart)
      if(apart) # as on Nix, the library may have a prefix of its own
        _gpudeps_extend(add_prefixes)
        _gpudeps_libraries_in(libraries "${arg_MODE}" "${version}" ${prefixes})
      endif()
      list(POP_FRONT libraries first) # if there is none, the header is judged alone
      foreach(library "${first}" ${libraries})
        _gpudeps_judge(install "${header}" "${version}" "${library}" SOURCE "${source}" APART ${apart})
        if(install)
          _gpudeps_add_toolkit(install "${install};STEP;${arg_STEP}")
          _gpudeps_unpack(install)
          if(NOT library OR "${its_CUDA}" MATCHES "^${its_PROJECT_CUDA}")
            _gpudeps_return(install)
            return()
          endif()
          _gpudeps_first(fallback "${fallback}" "${install}")
        endif()
      endforeach()
    endforeach()
  endforeach()
  _gpudeps_return(fallback)
endfunction()

# Returns the prefixes at the places that follow, and at the same places below CMake's find roots.
function(_gpudeps_prefixes_at out)
  list(TRANSFORM ARGN REPLACE "${place_file}" "")
  set(places "")
  foreach(root IN LISTS CMAKE_FIND_ROOT_PATH CMAKE_SYSROOT ITEMS "")
    list(TRANSFORM ARGN PREPEND "${root}" OUTPUT_VARIABLE rooted)
    string(REPLACE "${root}${root}" "${root}" places "${places};${rooted}") # some lie below it already
  endforeach()
  _gpudeps_paths_in(ignored CMAKE_IGNORE_PREFIX_PATH)
  list(REMOVE_ITEM places ${ignored} "")
  _gpudeps_below(prefixes "${places}" . ${place_sub_prefixes} ${lib_wheel_dirs})
  list(REMOVE_ITEM prefixes ${ignored} "")
  list(REMOVE_DUPLICATES prefixes)
  _gpudeps_return(prefixes)
endfunction()

# Returns the libraries that could go with a header of `version`, in the prefixes or files that follow.
function(_gpudeps_libraries_in out mode version)
  if(NOT version OR call_headers_only)
    set(libraries "")
  elseif(ARGN MATCHES "^[^;]+\\.a(;|$)") # a named archive is the one to link
    _gpudeps_first(libraries ${ARGN})
  else()
    _gpudeps_file_names(names ${version} "${call_patterns}" ${call_stems})
    _gpudeps_files_in(libraries "${mode}" "${ARGN}" "${place_library_dirs}" ${names})
  endif()
  _gpudeps_return(libraries)
endfunction()

# Fills in the `patterns` for each stem that follows: lib{stem}.so.{major} gives libnccl.so.2.
function(_gpudeps_file_names out version patterns)
  string(REGEX MATCH "[0-9]+" major "${lib_soname_major} ${version}")
  string(REPLACE "{major}" "${major}" patterns "${patterns}")
  string(REPLACE "{stem}" "\\0" patterns "${patterns}")
  list(TRANSFORM ARGN REPLACE ".+" "${patterns}" OUTPUT_VARIABLE names)
  _gpudeps_return(names)
endfunction()

# Returns, from each of the `folders` below the `prefixes`, the first file with one of the names that follow.
function(_gpudeps_files_in out mode prefixes folders)
  set(files "")
  foreach(prefix IN LISTS prefixes)
    if(EXISTS "${prefix}")
      string(REGEX REPLACE "${place_file}" "" prefix "${prefix}")
    endif()
    set(found "")
    _gpudeps_below(existing "${prefix}" ${folders})
    foreach(folder IN LISTS existing) # find_file applies CMake's rules for roots and for ignored paths
      _gpudeps_find(file find_file NAMES ${ARGN} PATHS "${folder}" NO_DEFAULT_PATH ${mode})
      list(APPEND found ${file})
    endforeach()
    if(existing AND NOT found AND prefix MATCHES "^(.+)/${place_folder}$") # users name `lib` for the prefix above it
      _gpudeps_files_in(found "${mode}" "${CMAKE_MATCH_1}" "${folders}" ${ARGN})
    endif()
    list(APPEND files ${found})
  endforeach()
  _gpudeps_return(files)
endfunction()

# The header includes the toolkit's headers. Returns `install` with their GPU_DIRS, and the PROJECT_CUDA major.
function(_gpudeps_add_toolkit out install)
  _gpudeps_unpack(install)
  string(REGEX REPLACE "/${place_folder}$" "" prefix "${its_HEADER_DIR}")
  get_filename_component(real "${prefix}" REALPATH) # `..` does not come back through a link
  string(REGEX MATCH "[0-9]+|[*]" major "${its_CUDA}*") # any, if it is unknown
  string(REPLACE "{cuda}" "${major}" patterns "${gpu_own_prefixes}")
  _gpudeps_paths_in(places ${gpu_include_variables})
  _gpudeps_named_toolkits(named)
  _gpudeps_below(usual "${call_find_roots}" ${gpu_prefixes})
  _gpudeps_below(own "${prefix};${real}" ${patterns})
  _gpudeps_paths_in(paths CMAKE_PREFIX_PATH ENV CMAKE_PREFIX_PATH)
  foreach(list IN LISTS gpu_header_order ITEMS CMAKE_SYSTEM_PREFIX_PATH) # it names the four lists above
    list(APPEND places ${${list}})
  endforeach()
  _gpudeps_find(folder find_path ${gpu_header} PATHS ${places} PATH_SUFFIXES ${place_toolkit_dirs} NO_DEFAULT_PATH)
  _gpudeps_below(dirs "${folder}" . ${gpu_more_include_dirs})
  # The project's CUDA is its compiler's, else its toolkit's, else that of these headers.
  _gpudeps_read_file(text "${folder}/cuda_runtime_api.h" LIMIT 16384)
  string(REGEX MATCH "define[ \t]+CUDART_VERSION[ \t]+([0-9]+)[0-9][0-9][0-9]" definition "${text}")
  set(versions ${CMAKE_CUDA_COMPILER_ID}${CMAKE_CUDA_COMPILER_VERSION} ${CUDAToolkit_VERSION} ${CMAKE_MATCH_1})
  list(FILTER versions EXCLUDE REGEX Clang) # whose version is its own
  string(REGEX MATCH "[0-9]+" cuda "${versions}")
  set(${out} "${install};PROJECT_CUDA;${cuda};GPU_DIRS;${dirs}" PARENT_SCOPE)
endfunction()
