# Extensions hold what only some libraries need. This runs _gpudeps_<extension>_<step> of each in lib_extensions, which
# reads its caller's variables, and sets those that it names.
macro(_gpudeps_extend step)
  foreach(extension IN LISTS lib_extensions)
    if(COMMAND _gpudeps_${extension}_${step})
      cmake_language(CALL _gpudeps_${extension}_${step})
    endif()
  endforeach()
endmacro()

# Returns the stem of a file's name: cudnn_ops for libcudnn_ops.so.9.
function(_gpudeps_stem out file)
  string(REGEX REPLACE "^.*/(lib)?|(_static(_v[0-9]+)?|64_[0-9]+)?\\.(a|dll|so[.0-9]*)$" "" stem "${file}")
  _gpudeps_return(stem)
endfunction()
