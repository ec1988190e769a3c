# Adds one of the library's files to its entry, as lib_file_<stem>_<KEYWORD>. The main file comes first.
macro(_gpudeps_catalog_file stem)
  list(APPEND lib_files ${stem})
  list(GET lib_files 0 lib_stem)
  set(values "ROLE;COMPONENT;TARGET;SYMBOL;OPENED_BY;WHEEL")
  set(lists "VERSION;OTHER_TARGETS;OTHER_RESULTS")
  cmake_parse_arguments(lib_file_${stem} "REQUIRED;STANDALONE;GPU_CODE" "${values}" "${lists}" ${ARGN})
endmacro()
