# cuSPARSE. Its SONAME is the same for CUDA 12 and 13.
macro(_gpudeps_catalog_cusparse)
  _gpudeps_catalog_toolkit_defaults(cusparse cuSPARSE cusparse)
  _gpudeps_catalog_file(cusparse ROLE main VERSION constant filename metadata GPU_CODE)

  set(lib_version_call_size 1024)
  set(lib_version_code_scale 1000)
  set(lib_platform_needs libnvJitLink.so.)
  set(lib_wheel_releases 13:12.6...<13 12:12...<12.6 11:11...<12)
endmacro()
