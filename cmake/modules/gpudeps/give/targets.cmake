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
      _gpudeps_load(give/shared)
      _gpudeps_define_shared_targets()
      list(TRANSFORM install_parts PREPEND ${main}_ OUTPUT_VARIABLE parts)
    endif()
    # A folder may hold several archives of one library.
    set(library "${install_library_dir}")
    if(install_static AND NOT lib_core_parts)
      set(library "${install_file}")
    endif()
    _gpudeps_do(set_target_properties ${main} PROPERTIES gpudeps_library "${library}" gpudeps_static ${install_static} gpudeps_header_dir "${install_header_dir}")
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
  if(request_is_first AND CMAKE_VERSION VERSION_GREATER_EQUAL 3.19)
    string(JOIN "|" ours "${lib_package}::.*" ${lib_other_targets} ${lib_other_header_targets})
    string(JOIN / header ${lib_header_folder} ${lib_header})
    _gpudeps_do(_gpudeps_load give/include_order)
    _gpudeps_do(
      cmake_language DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _gpudeps_put_headers_first
      ${lib_package} "^(${ours})$" ${header} "${install_include_dir}" "${forwarding}"
    )
  endif()
endfunction()

# An upgrade in place configures again. One that keeps old time stamps shows only in the folders', and one
# that restores those too, as tar does, only in the files' names.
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
  # update-alternatives turns the second of two links.
  foreach(link RANGE 7)
    if(NOT IS_SYMLINK "${home}")
      break()
    endif()
    get_filename_component(parent "${home}" DIRECTORY)
    list(APPEND paths "${parent}")
    file(READ_SYMLINK "${home}" home)
    get_filename_component(home "${home}" ABSOLUTE BASE_DIR "${parent}")
  endforeach()
  if(IS_SYMLINK "${install_file}")
    string(REGEX REPLACE "[][*?]" "[\\0]" escaped "${install_file}")
    _gpudeps_do(file GLOB names CONFIGURE_DEPENDS "${escaped}.*")
  endif()
  set(watched "")
  foreach(path IN LISTS paths)
    # A date in the future, or a folder that configuring writes in, would configure again without end.
    file(TIMESTAMP "${path}" changed "%s000000" UTC)
    if(changed LESS_EQUAL search_started AND NOT path STREQUAL CMAKE_BINARY_DIR)
      list(APPEND watched "${path}")
    endif()
  endforeach()
  _gpudeps_do(set_property DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${watched}")
endfunction()
