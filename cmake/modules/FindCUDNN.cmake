# Finds NVIDIA's cuDNN, with headers and library of one release:
#   find_package(CUDNN 9 REQUIRED COMPONENTS graph)
#   target_link_libraries(app PRIVATE CUDNN::cudnn)
# Targets: CUDNN::cudnn, CUDNN::cudnn_<part>, CUDNN::cudnn_all, CUDNN::cudnn_static and CUDNN::headers.
#          Each part on disk, such as graph or cnn_infer, is a component.
# Results: CUDNN_FOUND, CUDNN_VERSION, CUDNN_INCLUDE_DIRS, CUDNN_LIBRARIES, and more in the manual.
# Hints:   CUDNN_ROOT, CUDNN_INCLUDE_DIR, CUDNN_LIBRARY and CUDNN_USE_STATIC_LIBS.
# It runs grep, writes below <build>/gpudeps, keeps GPUDEPS_* in the cache, and at the end edits the paths and the
# libraries of your targets that use it.

include("${CMAKE_CURRENT_LIST_DIR}/gpudeps/load.cmake")
_gpudeps_load(cudnn)
_gpudeps_find_package(cudnn)
