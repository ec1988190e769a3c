# cuRAND. Its SONAME is the same for every CUDA from 10 on.
macro(_gpudeps_catalog_curand)
  _gpudeps_catalog_toolkit_defaults(curand cuRAND curand)
  _gpudeps_catalog_file(curand ROLE main VERSION constant filename metadata GPU_CODE)

  set(lib_version_code_scale 1000)
  set(lib_platform_in_code TRUE)
  set(lib_wheel_releases 13:10.4...<11 12:10.3.1...<10.4 11:10.2...<10.3.1)
endmacro()
