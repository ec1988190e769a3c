# Replaces FindCUDNN.cmake (cudnn) of Apache SINGA.
#
# CUDNN_VERSION is an integer, as SWIG needs it. CUDNN_LIBRARIES is a whole link line, with the parts of cuDNN 8.
function(_gpudeps_replace_singa)
  _gpudeps_read_request(cudnn ${ARGN})
  _gpudeps_get(results GLOBAL GPUDEPS_CUDNN_HEADER_DIR)
  if(NOT results AND NOT "${CUDNN_LIBRARIES}" STREQUAL "$CACHE{CUDNN_LIBRARIES}")
    set(CUDNN_LIBRARIES_PRESET "${CUDNN_LIBRARIES}")
    list(PREPEND call_libraries CUDNN_LIBRARIES_PRESET)
  endif()
  _gpudeps_answer(install)
  _gpudeps_set_results(install)
  if(install)
    set(CUDNN_VERSION ${code} PARENT_SCOPE)
    _gpudeps_link_items(items "${install}")
    _gpudeps_set_hints(items CUDNN_LIBRARIES)
  endif()
endfunction()
