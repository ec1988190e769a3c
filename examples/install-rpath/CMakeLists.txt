# The installed program loads the library from where the build found it.
cmake_minimum_required(VERSION 3.18)
project(install_rpath C)
list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}/../../cmake/modules")

find_package(NCCL REQUIRED)
add_executable(hello ../hello/hello.c)
target_link_libraries(hello PRIVATE NCCL::nccl)

set_property(TARGET hello PROPERTY INSTALL_RPATH ${NCCL_RUNTIME_LIBRARY_DIRS})
install(TARGETS hello DESTINATION bin)
