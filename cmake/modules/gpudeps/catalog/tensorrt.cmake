# NVIDIA's inference library. TensorRT-RTX exports the same version call, and differs by its SONAME.
macro(_gpudeps_catalog_tensorrt)
  _gpudeps_catalog_defaults(tensorrt TensorRT)
  set(lib_extensions "version_headers;macro_names;parts;components;no_banner;symbols;cuda_builds;headers_apart")
  _gpudeps_catalog_file(nvinfer ROLE main VERSION constant)
  _gpudeps_catalog_file(nvinfer_plugin COMPONENT plugin OTHER_TARGETS TensorRT::Plugin)
  _gpudeps_catalog_file(
    nvinfer_lean COMPONENT lean VERSION constant STANDALONE WHEEL "tensorrt-lean-cu{cuda}-libs"
  )
  _gpudeps_catalog_file(
    nvinfer_dispatch COMPONENT dispatch VERSION constant STANDALONE WHEEL "tensorrt-dispatch-cu{cuda}-libs"
  )
  _gpudeps_catalog_file(nvonnxparser COMPONENT onnxparser OTHER_TARGETS TensorRT::OnnxParser)
  _gpudeps_catalog_file(libnvinfer_builder_resource* ROLE plugin)
  _gpudeps_catalog_file(libnvinfer_vc_plugin ROLE plugin)
  set(lib_package TensorRT)
  set(lib_target nvinfer)

  set(lib_header NvInfer.h)
  set(lib_header_patterns NvInfer*.h NvOnnx*.h)
  set(lib_version_headers NvInferVersion.h)
  set(lib_version_macros NV_TENSORRT_MAJOR NV_TENSORRT_MINOR NV_TENSORRT_PATCH)

  set(lib_version_call getInferLibVersion)
  set(lib_version_call_size 64)
  set(lib_version_code_range 2000 999999)
  set(lib_wide_code_from 10.0)
  set(lib_platform_banners "libnvrtc.so.{platform_major}")
  set(lib_static_needs nvrtc_static|nvrtc nvrtc-builtins_static nvptxcompiler_static cudart_static|cudart)

  set(lib_root_variables TensorRT_ROOT TensorRT_ROOT_DIR TensorRT_HOME)
  set(lib_wheel_dirs tensorrt_libs tensorrt_lean_libs tensorrt_dispatch_libs)
  set(lib_wheel "tensorrt-cu{cuda}-libs")
  set(lib_other_targets TensorRT::NvInfer)

  # Not vendored: only the command reads the rest.
  set(lib_headers_apart TRUE)
  set(lib_symbol_prefixes getInferLib createInfer)
  set(lib_wheel_releases 13:10.13.2 12:10.0.1 11:10.0.1...10.13.0)
  set(lib_conda_package "")
  set(lib_deb_package libnvinfer-dev)
endmacro()
