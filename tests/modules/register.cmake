set(GPUDEPS_TEST_CMAKE "${CMAKE_COMMAND}" CACHE FILEPATH "The CMake that the find modules are tested on")

# Registers each function test_<rule> of each file as the test <prefix>.<file>.<rule>.
function(register_cases)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" PREFIX "FILES;DEFINES;PROPERTIES")
  foreach(file IN LISTS arg_FILES)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    get_filename_component(group "${file}" NAME_WE)
    file(STRINGS "${file}" cases REGEX "^function\\(test_")
    list(TRANSFORM cases REPLACE "^function\\(test_(.*)\\)$" "\\1")
    foreach(case IN LISTS cases)
      set(name ${arg_PREFIX}.${group}.${case})
      string(MD5 key ${name})
      string(SUBSTRING ${key} 0 8 key)
      add_test(
        NAME ${name}
        COMMAND
          "${GPUDEPS_TEST_CMAKE}" "-DCASES=${file}" -DCASE=${case} "-DWORK=${CMAKE_CURRENT_BINARY_DIR}/work/${key}"
          "-DFAKES=${CMAKE_CURRENT_BINARY_DIR}/fakes" "-DGENERATOR=${CMAKE_GENERATOR}" "-DMAKE=${CMAKE_MAKE_PROGRAM}"
          ${arg_DEFINES} -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/run.cmake"
      )
      set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:" ${arg_PROPERTIES})
    endforeach()
  endforeach()
endfunction()
