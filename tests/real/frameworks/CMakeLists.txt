add_test(
  NAME real.frameworks
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run" "$<TARGET_FILE:gpudeps>" "${GPUDEPS_REAL_CACHE}"
)
# The first run downloads several GB for each framework.
set_tests_properties(real.frameworks PROPERTIES LABELS real TIMEOUT 7200)
