# Replaces FindNCCL.cmake (nccl) of Apache MXNet.
#
# It also reads NCCL_DIR in the environment, and preset NCCL_INCLUDE_DIRS and NCCL_LIBRARIES. The build type
# Distribution links statically, and NCCL_LIBRARIES then holds what the archive needs too.
function(_gpudeps_replace_mxnet)
  _gpudeps_begin(nccl)
  set(request_environment_roots NCCL_DIR)
  set(request_presets NCCL_INCLUDE_DIRS NCCL_LIBRARIES)
  set(NCCL_LIB_NAME nccl PARENT_SCOPE)
  if(CMAKE_BUILD_TYPE STREQUAL "Distribution" AND UNIX)
    set(request_static TRUE)
    set(request_static_by_default TRUE)
    set(NCCL_LIB_NAME nccl_static PARENT_SCOPE)
  endif()
  _gpudeps_finish()

  if(install_found AND libraries)
    _gpudeps_whole_link_line(libraries)
    _gpudeps_also_give(NCCL_INCLUDE_DIRS install_include_dir)
    _gpudeps_also_give(NCCL_LIBRARIES libraries)
  endif()
endfunction()
