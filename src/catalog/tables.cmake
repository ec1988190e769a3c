# Turns the modules' catalog and places into the constexpr tables of catalog/tables.h.
#
#   cmake -DSOURCE=<cmake/modules/gpudeps> -DOUTPUT=<header> -P tables.cmake
cmake_policy(VERSION 3.18...4.4)

set(single_fields "name;package;title;platform;header;header_folder;soname_major;version_call;platform_version_call")
list(APPEND single_fields link_parts_before wheel conda_package)
set(list_fields "version_headers;version_macros;foreign_header_texts;symbol_prefixes;banners;part_banners")
list(
  APPEND list_fields
  platform_banners
  version_objects
  core_parts
  entry_parts
  engine_parts
  gpu_code_parts
)
list(APPEND list_fields opened_later root_variables wheel_dirs wheel_releases)

# Appends an array with the variable's entries to `arrays`.
function(add_array name variable)
  list(LENGTH ${variable} count)
  list(TRANSFORM ${variable} REPLACE ".+" "R\"cmake(\\0)cmake\"" OUTPUT_VARIABLE entries)
  list(JOIN entries ", " entries)
  set(arrays "${arrays}inline constexpr std::array<std::string_view, ${count}> ${name}{${entries}};\n" PARENT_SCOPE)
endfunction()

function(add_library_row entry)
  include("${entry}")
  set(row "")
  foreach(field IN LISTS single_fields)
    string(APPEND row "R\"cmake(${lib_${field}})cmake\", ")
  endforeach()
  foreach(field IN LISTS list_fields)
    add_array(${lib_name}_${field} lib_${field})
    string(APPEND row "tables::${lib_name}_${field}, ")
  endforeach()
  set(arrays "${arrays}" PARENT_SCOPE)
  set(library_rows "${library_rows}    Library{${row}},\n" PARENT_SCOPE)
endfunction()

# NCCL comes before RCCL, so a file that could be either is taken for NCCL.
file(GLOB entries RELATIVE "${SOURCE}/catalog" "${SOURCE}/catalog/*.cmake")
foreach(entry IN LISTS entries)
  add_library_row("${SOURCE}/catalog/${entry}")
endforeach()

include("${SOURCE}/places.cmake")
get_cmake_property(variables VARIABLES)
list(FILTER variables INCLUDE REGEX "^place_")
foreach(variable IN LISTS variables)
  string(MAKE_C_IDENTIFIER "${variable}" identifier)
  string(REGEX REPLACE "^place_" "" table "${variable}")
  add_array(${identifier} ${variable})
  string(APPEND table_rows "    PlaceTable{\"${table}\", tables::${identifier}},\n")
endforeach()

list(JOIN single_fields ", " single_fields)
list(JOIN list_fields ", " list_fields)
configure_file("${CMAKE_CURRENT_LIST_DIR}/tables.h.in" "${OUTPUT}" @ONLY)
