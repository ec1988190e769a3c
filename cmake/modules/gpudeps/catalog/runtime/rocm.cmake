# ROCm's common libraries. They differ only in their names, so each is a row: the title, then the arguments of its file.
set(
  _gpudeps_rocm_rows
  "Comgr amd_comgr"
  "ROCr hsa-runtime64"
  "ROCm-SMI rocm_smi64"
  "ROCTracer roctracer64"
  "ROCTx roctx64"
  "hipRTC hiprtc"
  "hipBLAS hipblas"
  "hipBLASLt hipblaslt"
  "hipFFT hipfft"
  "hipRAND hiprand"
  "hipSOLVER hipsolver"
  "hipSPARSE hipsparse"
  "MIGraphX migraphx_c"
  "MIOpen MIOpen"
  "rocFFT rocfft"
  # The others compile kernels as they run, or have some for a few GPUs only.
  "rocBLAS rocblas GPU_CODE"
  "rocRAND rocrand GPU_CODE"
  "rocSOLVER rocsolver GPU_CODE"
  "rocSPARSE rocsparse GPU_CODE"
)

macro(_gpudeps_catalog_rocm title)
  string(TOLOWER ${title} lib_name)
  string(MAKE_C_IDENTIFIER ${lib_name} lib_name)
  _gpudeps_catalog_defaults(${lib_name} ${title})
  _gpudeps_catalog_file(${ARGN} ROLE main VERSION filename)
  set(lib_platform rocm)
  set(lib_symbol_prefixes "")
  set(lib_version_call "")
  set(lib_platform_needs libamdhip64.so.)
  set(lib_wheel_dirs _rocm_sdk_core _rocm_sdk_libraries* torch)
  set(lib_wheel "")
  set(lib_conda_package "")
endmacro()
