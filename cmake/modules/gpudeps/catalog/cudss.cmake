# NVIDIA's direct sparse solver. Its bytes offer no plain way to its version.
macro(_gpudeps_catalog_cudss)
  _gpudeps_catalog_defaults(cudss cuDSS)
  set(lib_extensions "parts;components;no_banner;file_name;cuda_builds")
  _gpudeps_catalog_file(cudss ROLE main VERSION filename metadata GPU_CODE)
  _gpudeps_catalog_file(libcudss_*layer_* ROLE plugin)

  set(lib_header_patterns cudss*.h)
  set(lib_version_macros CUDSS_VERSION_MAJOR CUDSS_VERSION_MINOR CUDSS_VERSION_PATCH)
  set(lib_version_call cudssGetProperty)
  set(lib_platform_needs libcublas.so.)
  set(lib_static_needs cublas_static|cublas cublasLt_static|cublasLt culibos cudart_static|cudart)

  set(lib_include_dirs include/libcudss/*)
  set(lib_library_dirs lib/{triplet}/libcudss/* lib64/libcudss/*)
  set(lib_wheel_dirs nvidia/cu1?)
  set(lib_other_targets cudss cuDSS::cuDSS)
  set(lib_other_include_results CUDSS_INCLUDE_PATH)
  set(lib_other_library_results CUDSS_LIBRARY_PATH)

  # Not vendored: only the command reads the rest.
  set(lib_wheel_releases 13:0.7.0 12:0.4.0)
  set(lib_conda_package libcudss-dev)
  set(lib_deb_package "libcudss0-dev-cuda-{cuda}")
endmacro()
