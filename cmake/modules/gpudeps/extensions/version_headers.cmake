# For a library that keeps its version in other headers than the main one. Adds them to `text`.
macro(_gpudeps_version_headers_read_header)
  get_filename_component(folder "${header}" DIRECTORY)
  foreach(name IN LISTS lib_version_headers)
    _gpudeps_read_file(more "${folder}/${name}")
    string(APPEND text "\n${more}")
  endforeach()
endmacro()
