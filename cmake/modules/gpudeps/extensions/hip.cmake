# For a library whose header includes HIP's.

# Only hipcc tells those headers which platform they are for.
function(_gpudeps_hip_define_headers)
  target_compile_definitions(${headers} INTERFACE ${gpu_definitions})
endfunction()
