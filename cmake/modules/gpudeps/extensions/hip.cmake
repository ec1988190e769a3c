# For a library whose header includes HIP's.

# Only hipcc tells those headers which platform they are for.
function(_gpudeps_hip_define_headers)
  target_compile_definitions(${headers} INTERFACE __HIP_PLATFORM_AMD__=1)
endfunction()
