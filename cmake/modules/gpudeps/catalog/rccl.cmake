# AMD's collective communication library. It has NCCL's functions and macros.
macro(_gpudeps_catalog_rccl)
  _gpudeps_catalog_defaults(rccl RCCL)
  set(lib_extensions header_folder hip)
  _gpudeps_catalog_file(rccl ROLE main VERSION banner constant GPU_CODE)
  set(lib_platform rocm)

  set(lib_header_patterns rccl.h)
  set(lib_header_folder rccl)
  set(lib_version_macros NCCL_MAJOR NCCL_MINOR NCCL_PATCH)

  set(lib_soname_major 1)
  set(lib_wide_code_from 2.9)
  set(lib_banners "RCCL version {version}+hip{platform}" "RCCL version : {version}")
  set(lib_static_needs amdhip64 rocm_smi64)

  set(lib_wheel_dirs _rocm_sdk_devel _rocm_sdk_libraries* torch)
  set(lib_other_targets roc::rccl)
  set(lib_other_header_targets roc::rccl-headers RCCL-Headers::RCCL-Headers)
  set(lib_other_library_results RCCL_LIB_PATH)

  # Not vendored: only the command reads the rest.
  set(lib_version_call ncclGetVersion)
  set(lib_foreign_banners "NCCL version {version}+cuda")
  set(lib_symbol_prefixes nccl pnccl rccl)
  set(lib_platform_banners "ROCm version : {version}" "compiled with ROCm \"{version}")
  set(lib_wheel "")
  set(lib_deb_package librccl-dev)
endmacro()
