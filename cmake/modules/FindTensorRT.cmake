# Finds NVIDIA's TensorRT, with headers and library of one release:
#   find_package(TensorRT 10 REQUIRED COMPONENTS onnxparser)
#   target_link_libraries(app PRIVATE TensorRT::nvinfer TensorRT::nvonnxparser)
# Targets: TensorRT::nvinfer and TensorRT::headers. The components plugin, lean and dispatch add
#          TensorRT::nvinfer_<component>, and onnxparser adds TensorRT::nvonnxparser.
# Results: TensorRT_FOUND, TensorRT_VERSION, TensorRT_INCLUDE_DIRS, TensorRT_LIBRARIES, and more in the manual.
# Hints:   TensorRT_ROOT, TensorRT_INCLUDE_DIR, TensorRT_LIBRARY and TensorRT_USE_STATIC_LIBS.
# It runs grep, writes below <build>/gpudeps, keeps GPUDEPS_* in the cache, and at the end edits the paths and the
# libraries of your targets that use it.

include("${CMAKE_CURRENT_LIST_DIR}/gpudeps/load.cmake")
_gpudeps_load(tensorrt)
_gpudeps_find_package(tensorrt)
