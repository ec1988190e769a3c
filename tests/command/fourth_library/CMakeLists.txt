# The command's readers, built again with one more entry in the catalog and no other change, know a fourth library.
set(catalog "${PROJECT_SOURCE_DIR}/cmake/modules/gpudeps")
set(copy "${CMAKE_CURRENT_BINARY_DIR}/gpudeps")
file(COPY "${catalog}/catalog" "${catalog}/places.cmake" DESTINATION "${copy}")
file(READ "${catalog}/catalog/nccl.cmake" entry)
string(REPLACE NCCL CUTENSOR entry "${entry}")
string(REPLACE nccl cutensor entry "${entry}")
file(WRITE "${copy}/catalog/cutensor.cmake" "${entry}")
execute_process(
  COMMAND
    "${CMAKE_COMMAND}" "-DSOURCE=${copy}" "-DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/generated/catalog/tables.h" -P
    "${PROJECT_SOURCE_DIR}/src/catalog/tables.cmake"
)

file(GLOB readers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/catalog/*.cpp")
add_executable(fourth_library identify.cpp ${readers})
target_include_directories(fourth_library BEFORE PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_link_libraries(fourth_library PRIVATE gpudeps_core)
target_compile_options(fourth_library PRIVATE -O0)
set_target_properties(fourth_library PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
add_library(cutensor SHARED cutensor.cpp)

add_test(NAME command.AFourthLibraryCostsOneEntry COMMAND fourth_library "$<TARGET_FILE:cutensor>")
set_tests_properties(command.AFourthLibraryCostsOneEntry PROPERTIES PASS_REGULAR_EXPRESSION "^cutensor 2.10.1 12.8\n$")
