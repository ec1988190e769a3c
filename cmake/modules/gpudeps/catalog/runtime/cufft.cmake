# cuFFT. Its major is one below CUDA's.
macro(_gpudeps_catalog_cufft)
  _gpudeps_catalog_toolkit_defaults(cufft cuFFT cufft)
  _gpudeps_catalog_file(cufft ROLE main VERSION constant filename metadata)
  _gpudeps_catalog_file(cufftw VERSION filename metadata)

  set(lib_version_code_scale 1000)
  set(lib_wheel_releases 13:12...<13 12:11...<12 11:10...<11)
endmacro()
