cmake_minimum_required(VERSION 3.18)
project(hello C)
list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}/../../cmake/modules")

find_package(NCCL 2.7 REQUIRED)
add_executable(hello hello.c)
target_link_libraries(hello PRIVATE NCCL::nccl)
