include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(command_tests ${sources} ../fuzz/parsers.cpp ../support/memory_file_system.cpp ../support/samples.cpp)
target_include_directories(command_tests PRIVATE ..)
target_link_libraries(command_tests PRIVATE gpudeps_core gpudeps_dependencies GTest::gmock GTest::gtest_main)
target_compile_definitions(
  command_tests
  PRIVATE
    "SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\""
    "FAKES_FOLDER=\"${CMAKE_CURRENT_BINARY_DIR}/fakes\""
    "CMAKE_PROGRAM=\"${CMAKE_COMMAND}\""
    "GENERATOR=\"${CMAKE_GENERATOR}\""
    "MAKE_PROGRAM=\"${CMAKE_MAKE_PROGRAM}\""
    "GPUDEPS_PROGRAM=\"$<TARGET_FILE:gpudeps>\""
)
# The tests wait for compilers and files, so optimising them would only slow the build.
target_compile_options(command_tests PRIVATE -O0)
set_target_properties(command_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 13)
target_precompile_headers(command_tests PRIVATE <gmock/gmock.h> <nlohmann/json.hpp> ../../src/util/usual_headers.h)
add_dependencies(command_tests gpudeps)
gtest_discover_tests(command_tests TEST_PREFIX command. NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 300)

add_subdirectory(another_library)
