# An extension that loads NVIDIA's wheel from whichever environment it is installed in.
cmake_minimum_required(VERSION 3.18)
project(nccl_version C)
list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}/../../cmake/modules")

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(NCCL REQUIRED)
if(NOT NCCL_WHEEL_DIR)
  message(FATAL_ERROR "Build against NVIDIA's wheel, not ${NCCL_LIBRARY}")
endif()

python_add_library(nccl_version MODULE WITH_SOABI nccl_version.c)
target_link_libraries(nccl_version PRIVATE NCCL::nccl)

# The module lies at the top of site-packages. One inside a package needs a ../ for each level.
set_property(TARGET nccl_version PROPERTY INSTALL_RPATH "$ORIGIN/${NCCL_WHEEL_DIR}")
install(TARGETS nccl_version DESTINATION .)
