# What the project asks for, and for which machine.

# Sets machine_*, and layout_*: the tables' layout for the target system, with the placeholders filled in.
macro(_gpudeps_read_machine)
  # The compiler knows its target even where no toolchain file names it.
  if(CMAKE_LIBRARY_ARCHITECTURE MATCHES "^([^-]+)-linux-")
    set(machine_cpu "${CMAKE_MATCH_1}")
  elseif(CMAKE_SYSTEM_PROCESSOR)
    string(TOLOWER "${CMAKE_SYSTEM_PROCESSOR}" machine_cpu)
  else()
    cmake_host_system_information(RESULT machine_cpu QUERY OS_PLATFORM)
  endif()
  set(machine_windows_cpu x64)
  if(machine_cpu MATCHES "^(amd64|x64|x86_64)$")
    set(machine_cpu x86_64)
  elseif(machine_cpu MATCHES "^(arm64|aarch64)")
    set(machine_cpu aarch64)
    set(machine_windows_cpu arm64)
  elseif(machine_cpu STREQUAL "powerpc64le")
    set(machine_cpu ppc64le)
  endif()
  set(machine_triplet "${CMAKE_LIBRARY_ARCHITECTURE}")
  if(NOT machine_triplet)
    set(machine_triplet ${machine_cpu}-linux-gnu)
  endif()

  set(machine_tables place)
  if(WIN32)
    set(machine_tables place_windows)
  endif()
  _gpudeps_expand(layout_sub_prefixes ${${machine_tables}_sub_prefixes} ${lib_wheel_dirs})
  _gpudeps_expand(layout_include_dirs ${${machine_tables}_include_dirs})
  _gpudeps_expand(layout_library_dirs ${${machine_tables}_library_dirs})
  set(layout_shared_name "${${machine_tables}_shared_name}")
  _gpudeps_read_limits()
endmacro()

# Sets request_*. `name` is the package as the caller spells it.
macro(_gpudeps_read_request name)
  set(request_name "${name}")
  string(TOUPPER "${name}" request_prefixes)
  set(request_prefixes "${name}" ${request_prefixes} ${lib_package})
  list(REMOVE_DUPLICATES request_prefixes)

  set(request_quiet "${${name}_FIND_QUIETLY}")
  set(request_required "${${name}_FIND_REQUIRED}")
  set(request_strict "${GPUDEPS_STRICT}")
  set(request_debug "${GPUDEPS_DEBUG}")
  set(request_static FALSE)
  set(request_hints_only FALSE)
  set(request_config_packages TRUE)
  set(request_pkg_config TRUE)
  set(request_same_headers "")
  set(request_environment_roots "")
  set(request_suggestions "")
  set(request_root_variables "")
  set(request_include_variables "")
  set(request_library_variables "")
  foreach(prefix IN LISTS request_prefixes)
    if(${prefix}_USE_STATIC_LIBS)
      set(request_static TRUE)
    endif()
    if(${prefix}_NO_SYSTEM_PATHS)
      set(request_hints_only TRUE)
    endif()
    string(REGEX REPLACE "(^|;)${lib_package}_" "\\1${prefix}_" names "${lib_root_variables}")
    list(APPEND request_root_variables ${names})
    string(REPLACE "{package}" "${prefix}" names "${place_include_variables}")
    list(APPEND request_include_variables ${names})
    string(REPLACE "{package}" "${prefix}" names "${place_library_variables}")
    list(APPEND request_library_variables ${names})
  endforeach()
  if(DEFINED CMAKE_FIND_USE_PACKAGE_ROOT_PATH AND NOT CMAKE_FIND_USE_PACKAGE_ROOT_PATH)
    list(FILTER request_root_variables EXCLUDE REGEX "_ROOT$")
  endif()

  set(request_components "${${name}_FIND_COMPONENTS}")
  set(request_required_components "")
  foreach(component IN LISTS request_components)
    if(${name}_FIND_REQUIRED_${component})
      list(APPEND request_required_components "${component}")
    endif()
  endforeach()
  # With `headers` as the only required component, a library is welcome if it is asked for, but not needed.
  set(request_needs_library TRUE)
  set(request_wants_library TRUE)
  if(request_components STREQUAL "headers" OR request_name MATCHES "-[^-]+$")
    set(request_needs_library FALSE)
    set(request_wants_library FALSE)
  elseif(request_required_components STREQUAL "headers")
    set(request_needs_library FALSE)
  endif()

  if(${name}_FIND_VERSION_RANGE)
    set(request_version "${${name}_FIND_VERSION_RANGE}")
  elseif(NOT DEFINED ${name}_FIND_VERSION OR ${name}_FIND_VERSION STREQUAL "")
    set(request_version "")
  elseif(${name}_FIND_VERSION_EXACT)
    set(request_version "${${name}_FIND_VERSION} exactly")
  else()
    set(request_version "${${name}_FIND_VERSION} or later")
  endif()

  set(
    install_fields
    found
    source
    header_dir
    header
    version
    version_code
    soname
    library_dir
    file
    static
    parts
    part_files
    verified
    cuda
    platform_dirs
    platform_version
    platform_source
  )
  foreach(field IN LISTS install_fields)
    set(install_${field} "")
  endforeach()
endmacro()

# Whether a version fits the request, by the rules of CMake's own modules.
function(_gpudeps_version_fits out version)
  set(asked ${request_name}_FIND_VERSION)
  set(fits TRUE)
  if(${asked}_RANGE)
    if(
      version VERSION_LESS "${${asked}_MIN}"
      OR version VERSION_GREATER "${${asked}_MAX}"
      OR (version VERSION_EQUAL "${${asked}_MAX}" AND ${asked}_RANGE_MAX STREQUAL "EXCLUDE")
    )
      set(fits FALSE)
    endif()
  elseif(request_version MATCHES "exactly")
    string(REPLACE "." ";" numbers "${version}")
    list(SUBLIST numbers 0 ${${asked}_COUNT} numbers)
    list(JOIN numbers "." version)
    if(NOT version VERSION_EQUAL "${${asked}}")
      set(fits FALSE)
    endif()
  elseif(request_version AND version VERSION_LESS "${${asked}}")
    set(fits FALSE)
  endif()
  set(${out} ${fits} PARENT_SCOPE)
endfunction()

# Fills the tables' placeholders in.
function(_gpudeps_expand out)
  string(REPLACE "{name}" "${lib_name}" text "${ARGN}")
  string(REPLACE "{package}" "${lib_package}" text "${text}")
  string(REPLACE "{triplet}" "${machine_triplet}" text "${text}")
  string(REPLACE "{cpu}" "${machine_cpu}" text "${text}")
  string(REPLACE "{windows_cpu}" "${machine_windows_cpu}" text "${text}")
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

# The file names that `patterns` give a part, or the main library if `part` is empty.
function(_gpudeps_file_names out patterns part major)
  if(NOT part STREQUAL "")
    string(PREPEND part "_")
  endif()
  string(REPLACE "{stem}" "${lib_name}${part}" patterns "${patterns}")
  string(REPLACE "{major}" "${major}" patterns "${patterns}")
  set(${out} "${patterns}" PARENT_SCOPE)
endfunction()
