# Extensions hold what only some libraries need. An entry lists its own in lib_extensions.
#
# The core calls _gpudeps_extend(<step>) where an extension may act. The extension's _gpudeps_<extension>_<step> then
# reads the variables of the core function that called it, and may set those that its comment names.
macro(_gpudeps_extend step)
  foreach(extension IN LISTS lib_extensions)
    if(COMMAND _gpudeps_${extension}_${step})
      cmake_language(CALL _gpudeps_${extension}_${step})
    endif()
  endforeach()
endmacro()
