# Replaces FindNccl.cmake (nccl) of XGBoost.
#
# It links statically unless BUILD_WITH_SHARED_NCCL is on. With USE_DLOPEN_NCCL, nccl::nccl gives headers alone.
function(_gpudeps_replace_xgboost)
  _gpudeps_read_request(nccl ${ARGN})
  _gpudeps_sift_hints(hints ${call_libraries})
  _gpudeps_paths_in(named ${hints_given})
  if(USE_DLOPEN_NCCL)
    set(call_components headers)
    set(call_needed headers)
    set(lib_other_header_targets nccl::nccl)
  elseif(NOT BUILD_WITH_SHARED_NCCL AND NOT named MATCHES "\\.so[.0-9]*$")
    set(call_static TRUE)
    _gpudeps_log(causes "XGBoost links NCCL statically without -DBUILD_WITH_SHARED_NCCL=ON or -DUSE_DLOPEN_NCCL=ON.")
  endif()
  _gpudeps_answer(install)
  _gpudeps_set_results()
endfunction()
