# A made-up library that differs from NCCL in every way that an entry can state.
macro(_gpudeps_catalog_warplink)
  _gpudeps_catalog_defaults(warplink WarpLink)
  _gpudeps_catalog_file(WarpLink_rt ROLE main VERSION banner)
  _gpudeps_catalog_file(wlcodec)
  set(lib_package WarpLink)

  set(lib_header WarpLink.h)
  set(lib_version_headers detail/wl_version.h)
  set(lib_version_macros WL_MAJOR WL_MINOR WL_PATCH)

  set(lib_soname_major 0)
  set(lib_version_call "")
  set(lib_banners "warplink release {major}-{minor}-{patch}")

  set(lib_wheel_dirs warplink_libs)
endmacro()
