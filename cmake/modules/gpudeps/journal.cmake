# Writes down what a search looks at and what it does, so that replay.cmake can repeat it in the next run.

# `kind` is `folders` for those whose entries were asked about, `files` for those that were read, or `globs`.
macro(_gpudeps_looked_at kind variable)
  set_property(GLOBAL APPEND PROPERTY _gpudeps_${kind} "${${variable}}")
endmacro()

# Text as a quoted argument of CMake code, which gives the same text back.
function(_gpudeps_quote out text)
  string(REGEX REPLACE "[\\\"$@]" "\\\\\\0" text "${text}")
  string(REPLACE "\r" "\\r" text "${text}")
  set(${out} "\"${text}\"" PARENT_SCOPE)
endfunction()

# Runs a command whose effect must last, and notes it.
function(_gpudeps_do command)
  set(code "")
  math(EXPR last "${ARGC} - 1")
  foreach(index RANGE 1 ${last})
    _gpudeps_quote(argument "${ARGV${index}}")
    string(APPEND code " ${argument}")
  endforeach()
  _gpudeps_do_code("${command}(${code} )\n")
endfunction()

function(_gpudeps_do_code code)
  set_property(GLOBAL APPEND_STRING PROPERTY _gpudeps_effects "${code}")
  cmake_language(EVAL CODE "${code}")
endfunction()

# The time in microseconds. SOURCE_DATE_EPOCH would stand in for the clock.
function(_gpudeps_now out)
  set(epoch "$ENV{SOURCE_DATE_EPOCH}")
  if(epoch STREQUAL "")
    string(TIMESTAMP now "%s%f" UTC)
  else()
    unset(ENV{SOURCE_DATE_EPOCH})
    string(TIMESTAMP now "%s%f" UTC)
    set(ENV{SOURCE_DATE_EPOCH} "${epoch}")
  endif()
  string(REPLACE "%f" 000000 now "${now}")
  set(${out} ${now} PARENT_SCOPE)
endfunction()

# Whether any change since the search began will give another date. Before CMake 3.23, and on some file systems, dates
# count whole seconds. Nix dates everything to 1970.
function(_gpudeps_dates_are_settled out times)
  string(REPLACE "%f" 000000 times "${times}")
  list(SORT times COMPARE NATURAL ORDER DESCENDING)
  string(REGEX MATCH "^[0-9]+" newest "${times}")
  string(REGEX MATCH "[0-9]+000000;" newest_whole "${times};")
  string(REPLACE ";" "" newest_whole "${newest_whole}")
  math(EXPR settled "${search_started} - 100000")
  math(EXPR settled_whole "${search_started} - 2000000")
  if(newest GREATER settled OR newest_whole GREATER settled_whole OR ";${times};" MATCHES ";[01]000000;")
    set(${out} FALSE PARENT_SCOPE)
  else()
    set(${out} TRUE PARENT_SCOPE)
  endif()
endfunction()

function(_gpudeps_save_journal results)
  unset(GPUDEPS_JOURNAL_${lib_package} CACHE)
  set(arguments "")
  foreach(kind IN ITEMS folders files globs)
    get_property(${kind} GLOBAL PROPERTY _gpudeps_${kind})
    list(REMOVE_DUPLICATES ${kind})
    list(REMOVE_ITEM ${kind} "")
    _gpudeps_quote(argument "${${kind}}")
    string(APPEND arguments " ${argument}")
  endforeach()
  get_property(unreadable GLOBAL PROPERTY _gpudeps_rejections)
  # An unmatched square bracket joins the rest of a list into one path.
  set(joined "${folders};${files};${globs}")
  list(FILTER joined INCLUDE REGEX ";")
  if(unreadable MATCHES "permission denied" OR joined)
    return()
  endif()
  _gpudeps_hash_disk(disk "${folders}" "${files}" "${globs}")
  _gpudeps_dates_are_settled(settled "${times}")
  if(NOT settled)
    return()
  endif()

  get_property(effects GLOBAL PROPERTY _gpudeps_effects)
  _gpudeps_private_folder(own "")
  _gpudeps_quote(own "${own}")
  file(
    WRITE "${journal}"
    "_gpudeps_hash_disk(disk${arguments})
if(disk STREQUAL \"${disk}\" AND EXISTS ${own})
set(replayed TRUE)
${effects}${results}endif()
"
  )
  _gpudeps_hash_inputs(inputs)
  file(MD5 "${journal}" written)
  set(GPUDEPS_JOURNAL_${lib_package} "${inputs} ${written}" CACHE INTERNAL "")
endfunction()
