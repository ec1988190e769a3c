# NVIDIA's library for products with structured sparse matrices. Its version code 1000 is 0.10.0.
macro(_gpudeps_catalog_cusparselt)
  _gpudeps_catalog_defaults(cusparselt cuSPARSELt)
  set(lib_extensions no_banner symbols cuda_builds)
  _gpudeps_catalog_file(cusparseLt ROLE main VERSION constant GPU_CODE)

  set(lib_header cusparseLt.h)
  set(lib_header_patterns cusparseLt*)
  set(lib_version_macros CUSPARSELT_VER_MAJOR CUSPARSELT_VER_MINOR CUSPARSELT_VER_PATCH)

  set(lib_version_call cusparseLtGetVersion)
  set(lib_version_call_size 1024)
  set(lib_version_code_range 100 9999999)
  set(lib_version_code_scale 1000000)
  set(lib_platform_banners "libnvrtc.so.{platform_major}")
  set(lib_static_needs nvrtc_static|nvrtc nvrtc-builtins_static nvptxcompiler_static cudart_static|cudart)

  set(lib_include_dirs include/libcusparseLt/*)
  set(lib_library_dirs lib/{triplet}/libcusparseLt/* lib64/libcusparseLt/*)
  list(APPEND lib_wheel_dirs nvidia/cu1? cusparselt)
  set(lib_other_targets cuSPARSELt::cuSPARSELt)
  set(lib_other_include_results CUSPARSELT_INCLUDE_PATH)
  set(lib_other_library_results CUSPARSELT_LIBRARY_PATH)

  # Not vendored: only the command reads the rest.
  set(lib_version_headers cusparseLt.h)
  set(lib_symbol_prefixes cusparseLt)
  set(lib_opened_later libnvrtc.so)
  set(lib_wheel_releases 13:0.8.0 12:0.6.2...0.8.1)
  set(lib_deb_package "libcusparselt0-dev-cuda-{cuda}")
endmacro()
