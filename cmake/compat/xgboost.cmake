# Replaces FindNccl.cmake (nccl) of XGBoost.
#
# It links statically unless BUILD_WITH_SHARED_NCCL is on. With USE_DLOPEN_NCCL, nccl::nccl gives headers alone.
function(_gpudeps_replace_xgboost)
  _gpudeps_read_request(nccl ${ARGN})
  _gpudeps_hints_by(given user ${call_libraries})
  _gpudeps_paths_in(named ${given})
  if(USE_DLOPEN_NCCL)
    set(call_headers_only TRUE)
  elseif(NOT BUILD_WITH_SHARED_NCCL AND NOT named MATCHES "\\.so[.0-9]*$")
    set(call_patterns ${place_static_names})
    _gpudeps_log(causes "XGBoost links NCCL statically without -DBUILD_WITH_SHARED_NCCL=ON or -DUSE_DLOPEN_NCCL=ON.")
  endif()
  _gpudeps_answer(install)
  _gpudeps_set_results(install)
  if(install AND USE_DLOPEN_NCCL)
    _gpudeps_define_interfaces(NCCL::headers nccl::nccl)
  endif()
endfunction()
