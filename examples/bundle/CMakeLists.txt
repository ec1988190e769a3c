# The installed program carries its own cuDNN, parts included, and can be moved.
cmake_minimum_required(VERSION 3.18)
project(bundle C)
list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}/../../cmake/modules")

find_package(CUDNN REQUIRED)
add_executable(convolve convolve.c)
target_link_libraries(convolve PRIVATE CUDNN::cudnn)

set_property(TARGET convolve PROPERTY INSTALL_RPATH "$ORIGIN/../lib")
install(TARGETS convolve DESTINATION bin)
install(FILES ${CUDNN_RUNTIME_LIBRARIES} DESTINATION lib)
