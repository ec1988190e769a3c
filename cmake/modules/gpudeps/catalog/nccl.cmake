# NVIDIA's collective communication library.
macro(_gpudeps_catalog_nccl)
  _gpudeps_catalog_defaults(nccl NCCL)
  set(lib_header_patterns nccl.h nccl_device*)
  set(lib_foreign_header_texts hip/hip_runtime RCCL_BFLOAT16) # RCCL has an nccl.h too
  set(lib_wide_code_from 2.9)
  set(lib_banners "NCCL version {version}+cuda{platform}")
  set(lib_static_needs cudart_static|cudart)
  set(lib_other_targets NCCL::NCCL nccl::nccl)
  set(lib_other_library_results NCCL_LIB)

  # Not vendored: only the command reads the rest.
  _gpudeps_catalog_file(nccl ROLE main VERSION banner constant GPU_CODE)
  set(lib_foreign_banners "RCCL version ")
  set(lib_symbol_prefixes nccl pnccl)
  set(lib_opened_later libnvidia-ml.so)
  set(lib_wheel_releases 13:2.27.7 12:2.16.2 11:2.13.4...2.21.5)
  set(lib_deb_package libnccl-dev)
endmacro()
