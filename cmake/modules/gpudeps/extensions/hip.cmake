# For a library whose header includes HIP's.

# Only hipcc tells those headers which platform they are for. Other modules have other names for the target.
function(_gpudeps_hip_define_headers)
  target_compile_definitions(${headers} INTERFACE ${gpu_definitions})
  _gpudeps_define_interfaces(${headers} ${lib_other_header_targets})
endfunction()
