# cuSOLVER. From CUDA 12 on, its major is one below CUDA's.
macro(_gpudeps_catalog_cusolver)
  _gpudeps_catalog_toolkit_defaults(cusolver cuSOLVER cusolver)
  _gpudeps_catalog_file(cusolver ROLE main VERSION constant filename metadata GPU_CODE)
  _gpudeps_catalog_file(cusolverMg STANDALONE VERSION filename metadata)

  set(lib_version_code_scale 1000)
  set(lib_platform_needs libcublas.so.)
  set(lib_wheel_releases 13:12...<13 12:11.4.2...<12 11:11...<11.4.2)
endmacro()
