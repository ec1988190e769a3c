# Bounded reads from the file `binary`, whose numbers are not to be trusted.

# The bytes at an offset, in hex. Offset and size may be expressions. What lies outside the file is not there.
function(_gpudeps_bytes out offset size)
  set(bytes "")
  if(NOT offset STREQUAL "")
    math(EXPR offset "${offset}")
    math(EXPR size "${size}")
    if(offset GREATER_EQUAL 0 AND offset LESS binary_reach AND size GREATER 0)
      file(READ "${binary}" bytes OFFSET ${offset} LIMIT ${size} HEX)
    endif()
  endif()
  set(${out} "${bytes}" PARENT_SCOPE)
endfunction()

# The printable text at an offset. Other characters end it, and so do those that mean something in a CMake list.
function(_gpudeps_text out offset limit)
  _gpudeps_bytes(hex "${offset}" ${limit})
  set(text "")
  if(hex MATCHES "^([246].|3[^b]|5[^bcd]|7[^f])+")
    string(LENGTH "${CMAKE_MATCH_0}" length)
    math(EXPR length "${length} / 2")
    math(EXPR offset "${offset}")
    file(READ "${binary}" text OFFSET ${offset} LIMIT ${length})
    string(SUBSTRING "${text}" 0 ${length} text)
  endif()
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

# Hex as a list of little-endian numbers of 2, 4 or 8 bytes, each like 0x1f. One that is too large for any file comes
# out as 2^48, which is past the end and still safe to add and multiply.
function(_gpudeps_numbers out hex width)
  if(width EQUAL 8)
    string(REGEX REPLACE "(..)(..)(..)(..)(..)(..)(....)" "0x\\7\\6\\5\\4\\3\\2\\1;" hex "${hex}")
    string(REGEX REPLACE "x0?0?0?[^0][^;]*" "x1000000000000" hex "${hex}")
  elseif(width EQUAL 4)
    string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1;" hex "${hex}")
  else()
    string(REGEX REPLACE "(..)(..)" "0x\\2\\1;" hex "${hex}")
  endif()
  # What follows the last semicolon is no whole number.
  string(REGEX MATCH "^.*;" hex "${hex}")
  string(REGEX REPLACE ";$" "" hex "${hex}")
  set(${out} "${hex}" PARENT_SCOPE)
endfunction()

# Sets each of the variables that follow to the next number of `width` bytes in hex, or to 2^48 where hex has ended.
macro(_gpudeps_fields hex width)
  _gpudeps_numbers(numbers "${hex}" ${width})
  list(APPEND numbers ${binary_missing})
  list(POP_FRONT numbers ${ARGN})
endmacro()

# Splits hex into a list of records of `size` bytes.
function(_gpudeps_records out hex size)
  string(REPEAT ".." ${size} record)
  string(REGEX MATCHALL "${record}" records "${hex}")
  set(${out} "${records}" PARENT_SCOPE)
endfunction()

# Sets binary_problem and returns from the reader if something ends past the end of the file.
macro(_gpudeps_require_within end)
  math(EXPR needed "${end}")
  if(needed GREATER binary_size)
    set(binary_problem "is truncated or damaged: its tables reach past its ${binary_size} bytes" PARENT_SCOPE)
    return()
  endif()
endmacro()

# The file offset of an address, or nothing.
function(_gpudeps_offset_of out address)
  foreach(start size offset IN ZIP_LISTS binary_starts binary_sizes binary_offsets)
    math(EXPR within "${address} - ${start}")
    if(within GREATER_EQUAL 0 AND within LESS size)
      math(EXPR offset "${offset} + ${within}")
      set(${out} ${offset} PARENT_SCOPE)
      return()
    endif()
  endforeach()
  set(${out} "" PARENT_SCOPE)
endfunction()

macro(_gpudeps_add_mapping start size offset)
  list(APPEND binary_starts ${start})
  list(APPEND binary_sizes ${size})
  list(APPEND binary_offsets ${offset})
endmacro()
