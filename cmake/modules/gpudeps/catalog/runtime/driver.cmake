# The libraries of NVIDIA's driver. Toolkits have stubs of both for linking, with the real SONAMEs.
macro(_gpudeps_catalog_driver)
  _gpudeps_catalog_defaults(driver driver)
  _gpudeps_catalog_file(cuda ROLE main VERSION banner filename)
  _gpudeps_catalog_file(nvidia-ml STANDALONE VERSION filename)

  set(lib_soname_major 1)
  set(lib_symbol_prefixes "")
  set(lib_version_call cuDriverGetVersion)
  set(lib_banners "Version {version}. Copyright" "Version {major}.{minor}. Copyright")
  set(lib_stub_results cuInit:34 nvmlInit_v2:9)
  set(lib_compatibility_note .note.cuda.fwd_compatibility)

  set(lib_wheel_dirs "")
  set(lib_wheel "")
  set(lib_conda_package "")
endmacro()
