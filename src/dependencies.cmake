# The libraries that the command is built from, as the target gpudeps_dependencies, and GoogleTest for the tests.
# One that is fetched leaves its folder in <name>_source, for packaging/licenses.cmake.
include_guard(GLOBAL)
include(FetchContent)

# Each row: the repository, the commit of a release, Debian's package, Fedora's package.
set(row_cli11 CLIUtils/CLI11 cbd58a3696887b34c70949aef21a71735a0c2ad5 libcli11-dev cli11-devel) # 2.7.2
set(row_fmt fmtlib/fmt 1be298e1bd68957e4cd352e1f676f00e07dcfb57 libfmt-dev fmt-devel) # 12.2.0
set(row_json nlohmann/json 9cca280a4d0ccf0c08f47a99aa71d1b0e52f8d03 nlohmann-json3-dev json-devel) # 3.11.3
set(row_toml marzer/tomlplusplus 30172438cee64926dc41fdd9c11fb3ba5b2ba9de libtomlplusplus-dev tomlplusplus-devel) # 3.4.0
set(row_minizip madler/zlib 51b7f2abdade71cd9bb0e7a373ef2610ec6f9daf libminizip-dev minizip-compat-devel) # 1.3.1
set(row_zlib madler/zlib 51b7f2abdade71cd9bb0e7a373ef2610ec6f9daf zlib1g-dev zlib-static) # 1.3.1
set(row_zstd facebook/zstd 794ea1b0afca0f020f4e57b6732332231fb23c70 libzstd-dev libzstd-static) # 1.5.6
set(row_googletest google/googletest 52eb8108c5bdec04579160ae17225d66034bd723 libgmock-dev gmock-devel) # 1.17.0

# Defines system::<name> if header and library are there. The cache entry's name holds the kind of linking, which can change.
function(find_c_library name header library)
  set(entry ${name}_LIBRARY)
  if(GPUDEPS_STATIC)
    set(entry ${name}_STATIC_LIBRARY)
    set(library lib${library}.a)
  endif()
  find_path(${name}_INCLUDE_DIR ${header})
  find_library(${entry} ${library})
  if(${name}_INCLUDE_DIR AND ${entry})
    add_library(system::${name} UNKNOWN IMPORTED)
    set_target_properties(
      system::${name}
      PROPERTIES IMPORTED_LOCATION "${${entry}}" INTERFACE_INCLUDE_DIRECTORIES "${${name}_INCLUDE_DIR}"
    )
  endif()
endfunction()

# Links what the system has, and sets `missing` to the rest.
function(use_system_libraries)
  find_package(CLI11 2.1 CONFIG QUIET)
  find_package(fmt 9 CONFIG QUIET)
  find_package(nlohmann_json 3.11 CONFIG QUIET)
  # Its config package would link a shared library. src/util/toml.cpp compiles the headers instead.
  find_path(toml_INCLUDE_DIR toml++/toml.h)
  if(toml_INCLUDE_DIR)
    add_library(system::toml INTERFACE IMPORTED)
    target_include_directories(system::toml INTERFACE "${toml_INCLUDE_DIR}")
  endif()
  # Only zlib's minizip has this header. minizip-ng imitates the others.
  find_c_library(minizip minizip/mztools.h minizip)
  find_c_library(zlib zlib.h z)
  find_c_library(zstd zstd.h zstd)
  # A distribution's package shares fmt, and compiles faster for it. Any other build may run where there is none.
  set(fmt fmt::fmt-header-only)
  if(origin STREQUAL "SYSTEM" AND NOT GPUDEPS_STATIC)
    set(fmt fmt::fmt)
  endif()
  set(
    targets
    CLI11::CLI11
    ${fmt}
    nlohmann_json::nlohmann_json
    system::toml
    system::minizip
    system::zlib
    system::zstd
  )
  foreach(name target IN ZIP_LISTS linked_libraries targets)
    if(TARGET ${target})
      target_link_libraries(gpudeps_dependencies INTERFACE ${target})
      list(REMOVE_ITEM missing ${name})
    endif()
  endforeach()
  if(GPUDEPS_TESTS)
    # Distributions package GoogleMock apart, and GoogleTest's targets alone would clash with the fetched ones.
    find_path(gmock_INCLUDE_DIR gmock/gmock.h)
    if(gmock_INCLUDE_DIR)
      find_package(GTest 1.12 CONFIG QUIET)
    endif()
    if(TARGET GTest::gmock)
      list(REMOVE_ITEM missing googletest)
    endif()
  endif()
  set(missing "${missing}" PARENT_SCOPE)
endfunction()

function(describe_missing out)
  foreach(name IN LISTS missing)
    list(GET row_${name} 2 package)
    string(APPEND debian " ${package}")
    list(GET row_${name} 3 package)
    string(APPEND fedora " ${package}")
  endforeach()
  set(advice "Install what is missing, or a newer release of it:\n  apt install${debian}\n  dnf install${fedora}\n")
  if(GPUDEPS_STATIC AND missing MATCHES "minizip|zlib|zstd")
    string(APPEND advice "With -DGPUDEPS_STATIC=OFF, a shared minizip, zlib and zstd will do.\n")
  endif()
  set(${out} "${advice}" PARENT_SCOPE)
endfunction()

function(fetch_source name)
  list(GET row_${name} 0 repository)
  list(GET row_${name} 1 commit)
  set(folder "${FETCHCONTENT_BASE_DIR}/${name}-${commit}")
  describe_missing(advice)
  file(WRITE "${FETCHCONTENT_BASE_DIR}/advice.txt" "${advice}")
  # GIT_TAG with a hash would clone the whole history. SOURCE_SUBDIR leads nowhere, which keeps out the install rules.
  FetchContent_Declare(
    ${name}
    SOURCE_DIR "${folder}"
    SOURCE_SUBDIR none
    DOWNLOAD_COMMAND
      "${CMAKE_COMMAND}" "-DURL=https://github.com/${repository}.git" "-DCOMMIT=${commit}" "-DFOLDER=${folder}"
      "-DADVICE=${FETCHCONTENT_BASE_DIR}/advice.txt" -P "${PROJECT_SOURCE_DIR}/packaging/fetch.cmake"
  )
  FetchContent_MakeAvailable(${name})
  set(${name}_source "${${name}_SOURCE_DIR}" PARENT_SCOPE)
endfunction()

function(use_fetched name source)
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  set(BUILD_SHARED_LIBS OFF)
  set(binary "${FETCHCONTENT_BASE_DIR}/${name}-build")
  if(name STREQUAL "zlib")
    set(ZLIB_BUILD_EXAMPLES OFF)
    add_subdirectory("${source}" "${binary}" EXCLUDE_FROM_ALL)
    target_include_directories(gpudeps_dependencies SYSTEM INTERFACE "${source}" "${binary}")
    target_link_libraries(gpudeps_dependencies INTERFACE zlibstatic)
  elseif(name STREQUAL "minizip")
    add_library(minizip STATIC "${source}/contrib/minizip/unzip.c" "${source}/contrib/minizip/ioapi.c")
    target_link_libraries(minizip PRIVATE $<TARGET_NAME_IF_EXISTS:system::zlib> $<TARGET_NAME_IF_EXISTS:zlibstatic>)
    target_include_directories(gpudeps_dependencies SYSTEM INTERFACE "${source}/contrib")
    target_link_libraries(gpudeps_dependencies INTERFACE minizip)
  elseif(name STREQUAL "zstd")
    foreach(
      part
      IN
      ITEMS BUILD_PROGRAMS BUILD_SHARED BUILD_TESTS BUILD_DICTBUILDER LEGACY_SUPPORT MULTITHREAD_SUPPORT
    )
      set(ZSTD_${part} OFF CACHE BOOL "")
    endforeach()
    add_subdirectory("${source}/build/cmake" "${binary}" EXCLUDE_FROM_ALL)
    target_include_directories(gpudeps_dependencies SYSTEM INTERFACE "${source}/lib")
    target_link_libraries(gpudeps_dependencies INTERFACE libzstd_static)
  elseif(name STREQUAL "googletest")
    set(INSTALL_GTEST OFF)
    add_subdirectory("${source}" "${binary}" EXCLUDE_FROM_ALL)
  else()
    target_include_directories(gpudeps_dependencies SYSTEM INTERFACE "${source}/include")
    target_compile_definitions(gpudeps_dependencies INTERFACE $<$<STREQUAL:${name},fmt>:FMT_HEADER_ONLY=1>)
  endif()
endfunction()

string(TOUPPER "${GPUDEPS_DEPENDENCIES}" origin)
if(NOT origin MATCHES "^(AUTO|SYSTEM|FETCH)$")
  message(FATAL_ERROR "GPUDEPS_DEPENDENCIES is '${GPUDEPS_DEPENDENCIES}'. It must be AUTO, SYSTEM or FETCH.")
endif()
if(origin STREQUAL "AUTO")
  # Where scripts/test unpacks the distribution's packages for a user who cannot install them.
  list(APPEND CMAKE_PREFIX_PATH "${PROJECT_SOURCE_DIR}/build/packages/usr")
endif()

add_library(gpudeps_dependencies INTERFACE)
set(
  linked_libraries
  cli11
  fmt
  json
  toml
  minizip
  zlib
  zstd
)
set(missing ${linked_libraries})
if(GPUDEPS_TESTS)
  list(APPEND missing googletest)
endif()
if(NOT origin STREQUAL "FETCH")
  use_system_libraries()
endif()
if(missing AND origin STREQUAL "SYSTEM")
  describe_missing(advice)
  message(FATAL_ERROR "With GPUDEPS_DEPENDENCIES=SYSTEM nothing is fetched. ${advice}")
endif()
if(missing MATCHES "minizip|zlib|zstd")
  enable_language(C)
endif()
foreach(name IN LISTS missing)
  message(STATUS "gpudeps builds with ${name} from its repository")
  fetch_source(${name})
  use_fetched(${name} "${${name}_source}")
endforeach()
