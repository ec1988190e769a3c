# Replaces FindCUDNN.cmake (cudnn) of Apache SINGA.
#
# CUDNN_VERSION is an integer, as SWIG needs it. CUDNN_INCLUDE_DIR and CUDNN_LIBRARIES may be preset, and the latter
# comes back as a whole link line, with the parts of cuDNN 8.
function(_gpudeps_replace_singa)
  _gpudeps_begin(cudnn)
  set(request_presets CUDNN_LIBRARIES)
  _gpudeps_finish()

  if(install_found)
    set(CUDNN_VERSION ${install_version_code} PARENT_SCOPE)
    _gpudeps_also_give(CUDNN_INCLUDE_DIR install_include_dir)
  endif()
  if(install_found AND libraries)
    _gpudeps_whole_link_line(libraries)
    _gpudeps_also_give(CUDNN_LIBRARIES libraries)
  endif()
endfunction()
