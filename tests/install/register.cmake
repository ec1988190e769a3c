# Makes each shell function test_<rule> in this folder's cases a test named <prefix>.<rule>.
function(register_shell_cases prefix)
  file(GLOB files CONFIGURE_DEPENDS cases/*.sh)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  foreach(file IN LISTS files)
    file(STRINGS "${file}" rules REGEX "^test_[a-z0-9_]+\\(\\)")
    list(TRANSFORM rules REPLACE "^test_([a-z0-9_]+).*" "\\1")
    foreach(rule IN LISTS rules)
      add_test(
        NAME ${prefix}.${rule}
        COMMAND
          bash "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/run" "${file}" ${rule} "${CMAKE_COMMAND}" "${PROJECT_BINARY_DIR}"
          "${GPUDEPS_REAL_CACHE}"
      )
      set_tests_properties(${prefix}.${rule} PROPERTIES SKIP_RETURN_CODE 77 ${ARGN})
    endforeach()
  endforeach()
endfunction()
