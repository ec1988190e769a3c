# NVIDIA's OpenSHMEM for GPUs. NVSHMEM_MAJOR_VERSION in its header is that of the standard, not of the release.
macro(_gpudeps_catalog_nvshmem)
  _gpudeps_catalog_defaults(nvshmem NVSHMEM)
  set(lib_extensions "version_headers;parts;components;cuda_builds")
  _gpudeps_catalog_file(
    nvshmem_host ROLE main COMPONENT host VERSION banner GPU_CODE
    OTHER_TARGETS nvshmem::nvshmem_host OTHER_RESULTS NVSHMEM_HOST_LIB
  )
  _gpudeps_catalog_file(
    nvshmem_device ROLE device COMPONENT device OTHER_TARGETS nvshmem::nvshmem_device OTHER_RESULTS NVSHMEM_DEVICE_LIB
  )
  _gpudeps_catalog_file(nvshmem_bootstrap_* ROLE plugin OPENED_BY main)
  _gpudeps_catalog_file(nvshmem_transport_* ROLE plugin OPENED_BY main)

  set(lib_header_patterns "nvshmem*;bootstrap_device_host;c_api;device*;host;non_abi")
  set(lib_version_headers non_abi/nvshmem_version.h c_api/nvshmem_version.h)
  set(lib_version_macros NVSHMEM_VENDOR_MAJOR_VERSION NVSHMEM_VENDOR_MINOR_VERSION NVSHMEM_VENDOR_PATCH_VERSION)

  set(lib_version_call nvshmemx_vendor_get_version_info)
  set(lib_banners "NVSHMEM v{version}")
  set(lib_platform_banners "toolkit/r{platform}/")
  set(lib_static_needs cudart_static|cudart)

  set(lib_include_dirs include/nvshmem_*)
  set(lib_library_dirs lib/{triplet}/nvshmem/* lib64/nvshmem/*)
  set(lib_other_targets nvshmem::nvshmem NVSHMEM::NVSHMEM)

  # Not vendored: only the command reads the rest.
  set(lib_wheel_releases 13:3.3.20 12:3.1.7 11:3.1.7...3.2.5)
  set(lib_conda_package libnvshmem-dev)
  set(lib_deb_package "libnvshmem3-dev-cuda-{cuda}")
endmacro()
