# The program starts without NCCL, and opens it when it needs it.
cmake_minimum_required(VERSION 3.18)
project(optional C)
list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}/../../cmake/modules")

find_package(NCCL REQUIRED COMPONENTS headers)
add_executable(optional optional.c)
target_link_libraries(optional PRIVATE NCCL::headers ${CMAKE_DL_LIBS})
target_compile_definitions(optional PRIVATE NCCL_SONAME="${NCCL_SONAME}")
