# A library whose users get the NCCL that it was built with, and need no gpudeps of their own.
cmake_minimum_required(VERSION 3.18)
project(reduce C)

# A real project runs this command once, and keeps the file with its sources.
set(vendor "${CMAKE_CURRENT_SOURCE_DIR}/../../cmake/vendor.cmake")
execute_process(COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${PROJECT_BINARY_DIR}/cmake/FindNCCL.cmake" -P "${vendor}")
list(APPEND CMAKE_MODULE_PATH "${PROJECT_BINARY_DIR}/cmake")

find_package(NCCL REQUIRED)
add_library(reduce STATIC reduce.c)
target_link_libraries(reduce PUBLIC NCCL::nccl)

configure_file(reduce-config.cmake.in reduce-config.cmake @ONLY)
install(TARGETS reduce EXPORT reduce)
install(EXPORT reduce NAMESPACE reduce:: FILE reduce-targets.cmake DESTINATION lib/cmake/reduce)
install(
  FILES "${PROJECT_BINARY_DIR}/reduce-config.cmake" "${PROJECT_BINARY_DIR}/cmake/FindNCCL.cmake"
  DESTINATION lib/cmake/reduce
)
