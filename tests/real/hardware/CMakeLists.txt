foreach(maker IN ITEMS nvidia rocm)
  add_test(
    NAME real.hardware.${maker}
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run" "$<TARGET_FILE:gpudeps>" "${GPUDEPS_REAL_CACHE}" ${maker}
  )
  set_tests_properties(
    real.hardware.${maker}
    PROPERTIES LABELS real SKIP_RETURN_CODE 77 TIMEOUT 3600
  )
endforeach()
