# cuBLAS and cuBLASLt. cuBLAS's own calls answer with the version of whichever cuBLASLt is loaded, and so hide a mix.
macro(_gpudeps_catalog_cublas)
  _gpudeps_catalog_toolkit_defaults(cublas cuBLAS cublas)
  _gpudeps_catalog_file(cublas ROLE main VERSION filename metadata sibling GPU_CODE)
  _gpudeps_catalog_file(cublasLt ROLE core VERSION constant filename metadata REQUIRED GPU_CODE)

  set(lib_version_call cublasLtGetVersion)
  set(lib_version_call_size 1024)
  set(lib_version_code_range 10000 999999)
  set(lib_wide_code_from 11.0)
  set(lib_platform_needs libcublasLt.so.)
endmacro()
