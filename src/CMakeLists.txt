set(modules "${PROJECT_SOURCE_DIR}/cmake/modules")
set(tables "${CMAKE_CURRENT_BINARY_DIR}/generated/catalog/tables.h")
file(GLOB_RECURSE catalog_files CONFIGURE_DEPENDS "${modules}/gpudeps/catalog/*.cmake")
add_custom_command(
  OUTPUT "${tables}"
  COMMAND
    "${CMAKE_COMMAND}" "-DCATALOG=${modules}/gpudeps/catalog" "-DOUTPUT=${tables}" -P
    "${CMAKE_CURRENT_SOURCE_DIR}/catalog/tables.cmake"
  DEPENDS ${catalog_files} "${modules}/gpudeps/core/helpers.cmake" catalog/tables.cmake catalog/tables.h.in
  VERBATIM
)

file(GLOB package_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/data/packages/*.toml")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${package_files})
set(package_texts "")
foreach(file IN LISTS package_files)
  file(READ "${file}" text)
  get_filename_component(name "${file}" NAME)
  string(APPEND package_texts "{\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
configure_file(packages/package_texts.h.in generated/packages/package_texts.h @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
list(REMOVE_ITEM sources cli/main.cpp)
add_library(gpudeps_core STATIC ${sources} "${tables}")
target_include_directories(gpudeps_core PUBLIC . "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_compile_features(gpudeps_core PUBLIC cxx_std_20)
# Structures are filled from the front, and the rest keeps its defaults.
target_compile_options(
  gpudeps_core
  PUBLIC -Wall -Wextra -Wshadow -Wconversion -Wno-missing-field-initializers
)
# -O3 takes a fifth longer to compile, and runs no faster.
target_compile_options(gpudeps_core PRIVATE $<$<CONFIG:Release>:-O2>)
target_link_libraries(gpudeps_core PRIVATE gpudeps_dependencies)

# Most of the time goes into headers, so each folder is one unit. That makes a build twice as fast.
set_target_properties(gpudeps_core PROPERTIES UNITY_BUILD ${GPUDEPS_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
target_precompile_headers(gpudeps_core PRIVATE util/usual_headers.h)
foreach(source IN LISTS sources)
  get_filename_component(folder "${source}" DIRECTORY)
  string(MAKE_C_IDENTIFIER "${folder}" group)
  set_property(SOURCE "${source}" PROPERTY UNITY_GROUP ${group})
endforeach()
set_property(
  SOURCE cli/options.cpp report/json.cpp packages/packages.cpp util/toml.cpp
  PROPERTY SKIP_UNITY_BUILD_INCLUSION ON
)

file(RELATIVE_PATH modules_from_program "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/gpudeps/modules")
set_property(
  SOURCE cli/cmake_dir.cpp
  PROPERTY COMPILE_DEFINITIONS "GPUDEPS_MODULES_FROM_PROGRAM=\"${modules_from_program}\""
)
set_property(SOURCE cli/run.cpp PROPERTY COMPILE_DEFINITIONS "GPUDEPS_VERSION=\"${PROJECT_VERSION}\"")
file(CREATE_LINK "${modules}" "${PROJECT_BINARY_DIR}/modules" SYMBOLIC)

add_executable(gpudeps cli/main.cpp)
target_link_libraries(gpudeps PRIVATE gpudeps_core)
set_target_properties(gpudeps PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
if(GPUDEPS_STATIC)
  target_link_options(gpudeps PRIVATE -static)
endif()
