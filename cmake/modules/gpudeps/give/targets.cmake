# The imported targets. Through them the compiler reads the chosen header and the program loads the chosen library.

function(_gpudeps_define_targets)
  if(CMAKE_SCRIPT_MODE_FILE)
    return()
  endif()
  set(headers ${lib_package}::headers)
  set(main ${lib_package}::${lib_name})
  if(NOT TARGET ${headers})
    _gpudeps_define_headers_target()
  endif()
  _gpudeps_define_spellings(${headers} ${lib_other_header_targets})
  set(parts "")
  if(install_file AND NOT TARGET ${main})
    if(install_static)
      _gpudeps_load(give/static)
      _gpudeps_define_static_targets(${main})
    else()
      _gpudeps_define_shared_targets()
      list(TRANSFORM install_parts PREPEND ${main}_ OUTPUT_VARIABLE parts)
    endif()
    set(properties gpudeps_library "${install_library_dir}" gpudeps_static ${install_static})
    _gpudeps_do(set_target_properties ${main} PROPERTIES ${properties})
    _gpudeps_library_files(archives "${install_library_dir}")
    if(archives MATCHES "\\.a(;|$)")
      _gpudeps_load(give/static)
      _gpudeps_offer_static_target()
    endif()
  endif()
  if(install_file)
    _gpudeps_define_spellings(${main} ${lib_other_targets})
    if(lib_core_parts)
      set(all ${main})
      foreach(part IN LISTS parts)
        if(TARGET ${part})
          list(APPEND all ${part})
        endif()
      endforeach()
      _gpudeps_define_spellings("${all}" ${main}_all)
    endif()
  endif()
  _gpudeps_watch_install()
endfunction()

# Defines an imported target with these properties and values, unless it exists.
function(_gpudeps_import target type)
  set(
    code
    "if(NOT TARGET ${target})\nadd_library(${target} ${type} IMPORTED)\nset_target_properties(${target} PROPERTIES"
  )
  math(EXPR last "${ARGC} - 1")
  foreach(index RANGE 3 ${last} 2)
    math(EXPR before "${index} - 1")
    _gpudeps_quote(value "${ARGV${index}}")
    string(APPEND code " ${ARGV${before}} ${value}")
  endforeach()
  _gpudeps_do_code("${code})\nendif()\n")
endfunction()

# Interface targets and not aliases, so that projects can alias or export them.
function(_gpudeps_define_spellings links)
  foreach(spelling IN LISTS ARGN)
    _gpudeps_import(${spelling} INTERFACE INTERFACE_LINK_LIBRARIES "${links}")
  endforeach()
endfunction()

# A folder under <build>/gpudeps that belongs to this release in this place. Another choice changes the compile and
# link lines, so everything is built again even if the new files are older.
function(_gpudeps_private_folder out kind)
  string(MD5 key "${install_header_dir} ${install_library_dir}")
  string(SUBSTRING "${key}" 0 8 key)
  set(${out} "${CMAKE_BINARY_DIR}/gpudeps/${lib_name}-${install_version}-${key}/${kind}" PARENT_SCOPE)
endfunction()

# Imported include folders are system folders, which come in link order, so the toolkit's header could win. A folder of
# forwarding headers, given with -I, comes before them all and promotes nothing else from the install's prefix.
function(_gpudeps_define_headers_target)
  _gpudeps_private_folder(forwarding include)
  if(NOT EXISTS "${forwarding}/${lib_header}")
    _gpudeps_load(give/shadows)
    _gpudeps_write_forwarding_headers("${forwarding}")
  endif()
  set(folders "${install_include_dir}" ${install_platform_dirs})
  _gpudeps_import(
    ${headers}
    INTERFACE
      INTERFACE_INCLUDE_DIRECTORIES "${folders}"
      INTERFACE_SYSTEM_INCLUDE_DIRECTORIES "${folders}"
      INTERFACE_COMPILE_OPTIONS "-I${forwarding}"
      INTERFACE_COMPILE_DEFINITIONS "${place_${lib_platform}_definitions}"
      gpudeps_header_dir "${install_header_dir}"
  )
endfunction()

function(_gpudeps_define_shared_targets)
  set(folder "${install_library_dir}")
  if(NOT WIN32)
    _gpudeps_runtime_folder(folder)
  endif()
  set(locations "")
  foreach(part file IN ZIP_LISTS install_parts install_part_files)
    _gpudeps_define_shared_target(${main}_${part} "${file}" ${headers})
    list(APPEND locations "${location}")
  endforeach()
  set(links ${headers})
  # These parts have no search path of their own, so each finds the others only if the program has loaded them.
  if(locations AND lib_link_parts_before AND install_version VERSION_LESS lib_link_parts_before AND NOT WIN32)
    list(APPEND links -Wl,--push-state,--no-as-needed ${locations} -Wl,--pop-state)
  endif()
  _gpudeps_define_shared_target(${main} "${install_file}" "${links}")
endfunction()

# Sets `location` to the file that the target links.
function(_gpudeps_define_shared_target target file links)
  get_filename_component(soname "${file}" NAME)
  _gpudeps_link_file(location "${folder}/${soname}")
  set(location "${location}" PARENT_SCOPE)
  set(properties IMPORTED_LOCATION "${location}" IMPORTED_SONAME "${soname}")
  if(WIN32)
    set(properties IMPORTED_LOCATION "${file}" IMPORTED_IMPLIB "${location}")
  endif()
  if(location)
    _gpudeps_import(${target} SHARED ${properties} INTERFACE_LINK_LIBRARIES "${links}")
  endif()
endfunction()

# The folder that programs in the build tree load the library from: its own, unless CMake would leave that out of
# their search path, or could not put it before the toolkit's.
function(_gpudeps_runtime_folder out)
  get_filename_component(real "${install_library_dir}" REALPATH)
  set(implicit ${CMAKE_PLATFORM_IMPLICIT_LINK_DIRECTORIES})
  list(TRANSFORM implicit APPEND "/${machine_triplet}" OUTPUT_VARIABLE multiarch)
  foreach(
    language
    IN
    ITEMS C CXX CUDA HIP Fortran
  )
    list(APPEND implicit ${CMAKE_${language}_IMPLICIT_LINK_DIRECTORIES})
  endforeach()
  file(TO_CMAKE_PATH "$ENV{LIBRARY_PATH}" from_environment)
  set(needs_links FALSE)
  if(real IN_LIST implicit OR real IN_LIST multiarch OR install_library_dir IN_LIST implicit)
    set(needs_links TRUE)
  elseif(install_library_dir IN_LIST from_environment OR real IN_LIST from_environment)
    set(needs_links TRUE)
  elseif(install_platform_dirs)
    list(GET install_platform_dirs 0 toolkit)
    _gpudeps_below(rivals "${toolkit}/.." "lib64/${install_soname}" "lib/${install_soname}")
    if(rivals)
      _gpudeps_load(give/shadows)
      _gpudeps_order_conflicts(needs_links "${real}" ${rivals})
    endif()
  endif()
  if(needs_links)
    _gpudeps_load(give/shadows)
    _gpudeps_private_folder(links lib)
    _gpudeps_write_links("${links}")
    set(${out} "${links}" PARENT_SCOPE)
  endif()
endfunction()

# An upgrade in place configures again. One that keeps old time stamps shows only in the folders'.
function(_gpudeps_watch_install)
  _gpudeps_prefix_of(home "${install_header_dir}")
  set(
    paths
    "${install_header}"
    "${install_header_dir}"
    ${install_file}
    ${install_part_files}
    ${install_library_dir}
  )
  if(IS_SYMLINK "${home}")
    get_filename_component(parent "${home}" DIRECTORY)
    list(APPEND paths "${parent}")
  endif()
  set(watched "")
  foreach(path IN LISTS paths)
    # A date in the future, or a folder that configuring writes in, would configure again without end.
    file(TIMESTAMP "${path}" changed "%s" UTC)
    if((changed LESS_EQUAL search_started OR DEFINED ENV{SOURCE_DATE_EPOCH}) AND NOT path STREQUAL CMAKE_BINARY_DIR)
      list(APPEND watched "${path}")
    endif()
  endforeach()
  _gpudeps_do(set_property DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${watched}")
endfunction()
