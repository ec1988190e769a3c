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
  if(unreadable MATCHES "permission denied" OR DEFINED ENV{SOURCE_DATE_EPOCH})
    return()
  endif()
  _gpudeps_hash_disk(disk "${folders}" "${files}" "${globs}")

  # Dates count whole seconds, so a second change to something this new might not show. Nix dates everything to 1970.
  list(SORT times COMPARE NATURAL ORDER DESCENDING)
  list(GET times 0 newest)
  math(EXPR settled "${search_started} - 1")
  if(newest GREATER_EQUAL settled OR "0" IN_LIST times OR "1" IN_LIST times)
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
