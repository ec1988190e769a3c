# Whether a header and a library are of one release, and fit the request.

# Returns their install, or else logs a rejection. `library` is empty for a header alone. The install is VERIFIED if the
# library's bytes give the header's `version`, which files that lie APART need. CUDA is what the library was built with.
function(_gpudeps_judge out header version library)
  cmake_parse_arguments(PARSE_ARGV 4 arg "" "SOURCE;APART" "")
  _gpudeps_clear(fault library_version cuda components parts install)
  _gpudeps_first(culprit "${library}" "${header}")
  if(library)
    set(components ${lib_name})
    _gpudeps_read_library(facts "${library}")
    list(POP_FRONT facts fault library_version cuda)
    _gpudeps_extend(judge_library)
  endif()
  _gpudeps_misfit(problem "${version}" "${components}")
  if(NOT version)
    set(problem "is not ${lib_title}'s header, or has no version")
  elseif(fault)
    set(problem "${fault}")
  elseif(library_version AND NOT library_version VERSION_EQUAL version)
    set(problem "is of release ${library_version}, but the header ${header} is of ${version}")
  elseif(library AND NOT library_version AND (arg_APART OR GPUDEPS_STRICT))
    set(problem "has no readable version to tie it to ${header}")
  elseif(NOT library AND NOT call_headers_only AND NOT call_needed STREQUAL "headers")
    _gpudeps_file_names(names ${version} "${call_patterns}" ${lib_stem})
    string(REPLACE ";" " or " problem "is of ${version}, and lacks its ${names}")
  endif()
  if(problem)
    _gpudeps_log(rejections "${culprit}\n${arg_SOURCE}\n${problem}")
  else()
    get_filename_component(header_dir "${header}" DIRECTORY)
    get_filename_component(library_dir "${library}" DIRECTORY)
    _gpudeps_origin(origin "${culprit}")
    set(
      install
      "VERSION;${version};HEADER;${header};HEADER_DIR;${header_dir};INCLUDE_DIR;${header_dir};ORIGIN;${origin}"
    )
    list(
      APPEND install
      "LIBRARY;${library};LIBRARY_DIR;${library_dir};CUDA;${cuda};COMPONENTS;headers;${components}"
      PARTS
      ${parts}
    )
    if(library_version)
      list(APPEND install VERIFIED)
    endif()
    _gpudeps_extend(complete_install)
  endif()
  _gpudeps_return(install)
endfunction()

# Returns the release of a header, or nothing if it has none or is another library's.
function(_gpudeps_read_header out header)
  _gpudeps_read_file(text "${header}")
  _gpudeps_extend(read_header)
  set(numbers "")
  foreach(macro IN LISTS lib_version_macros)
    string(REGEX MATCHALL "[\r\n][^/\r\n]*define[ \t]+${macro}[ \t(]+([0-9]+)" all "\n${text}") # the last counts
    list(APPEND numbers ${CMAKE_MATCH_1})
  endforeach()
  list(JOIN numbers . version)
  list(JOIN lib_foreign_header_texts "|" foreign)
  if(NOT version MATCHES "\\..+\\." OR (foreign AND text MATCHES "${foreign}"))
    set(version "")
  endif()
  _gpudeps_return(version)
endfunction()

# Returns a list of three: what is wrong with a library, its release, and its CUDA. Each may be empty.
function(_gpudeps_read_library out file)
  _gpudeps_clear(version cuda)
  _gpudeps_damage(fault "${file}")
  _gpudeps_extend(read_version)
  if(lib_banners AND NOT fault AND NOT version)
    _gpudeps_find_text(banner "${file}" ${lib_banners})
    if(banner MATCHES "([0-9]+)[._]([0-9]+)[._]([0-9]+)(\\+cuda([0-9.]+))?")
      set(version ${CMAKE_MATCH_1}.${CMAKE_MATCH_2}.${CMAKE_MATCH_3})
      string(APPEND cuda "${CMAKE_MATCH_5}")
    endif()
  endif()
  set(${out} "${fault};${version};${cuda}" PARENT_SCOPE)
endfunction()

# Returns what the first 48 bytes of a library show to be wrong with it, or nothing.
function(_gpudeps_damage out file)
  set(fault "")
  _gpudeps_read_file(start "${file}" LIMIT 48 HEX)
  # A 64-bit ELF file names its CPU in byte 18, and from byte 40 the offset of its sections' table, which comes last.
  if(start MATCHES "^7f454c460201........................(..).*(..)(..)(..)(..)(..)000000$")
    set(cpu ${CMAKE_MATCH_1})
    math(EXPR table "0x${CMAKE_MATCH_6}${CMAKE_MATCH_5}${CMAKE_MATCH_4}${CMAKE_MATCH_3}${CMAKE_MATCH_2}")
    file(SIZE "${file}" size)
    if(size LESS_EQUAL table)
      set(fault "is truncated")
    elseif("x86_64=3e aarch64=b7 ppc64le=15" MATCHES "${call_cpu}=(..)" AND NOT cpu STREQUAL CMAKE_MATCH_1)
      set(fault "is built for another CPU than ${call_cpu}")
    endif()
  elseif(NOT start MATCHES "^(213c617263683e|4d5a)") # "!<arch>" starts an archive, and "MZ" a DLL
    set(fault "is truncated, or is no 64-bit library")
  endif()
  _gpudeps_return(fault)
endfunction()

# Returns the first text in a file that fits one of the patterns that follow, in which {a_name} stands for a number.
# file(STRINGS) would take seconds. On a machine without grep nothing is found, and the library is unverified.
function(_gpudeps_find_text out file)
  string(REGEX REPLACE "[.+]" "[\\0]" expression "${ARGN}")
  string(REGEX REPLACE "{[a-z_]+}" "[0-9][0-9.]*" expression "${expression}")
  string(REPLACE ";" "|" expression "${expression}")
  set(grep "env;LC_ALL=C;grep;-aoEm1")
  execute_process(COMMAND ${grep} "${expression}" "${file}" OUTPUT_VARIABLE text ERROR_QUIET)
  _gpudeps_return(text)
endfunction()

# Returns who installed a file, such as pip. Its path tells, or a marker in its prefix. The last pattern that fits counts.
function(_gpudeps_origin out file)
  get_filename_component(file "${file}" REALPATH)
  string(REGEX REPLACE "(/nvidia/[^/]+|/targets/[^/]+)?/${place_folder}/[^/]+$" "" prefix "${file}")
  _gpudeps_below(markers "${prefix}" ${place_origin_markers})
  foreach(origin pattern IN ZIP_LISTS place_origins place_origin_patterns)
    if("${file};${markers}" MATCHES "${pattern}")
      _gpudeps_return(origin)
    endif()
  endforeach()
endfunction()
