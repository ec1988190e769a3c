# Bounded reads from the file `binary`, whose numbers are not to be trusted.

# The bytes at an offset of `binary`, in hex. What lies outside the file is not there.
function(_gpudeps_bytes out offset size)
  set(bytes "")
  if(offset GREATER_EQUAL 0 AND offset LESS binary_size AND size GREATER 0)
    # file(READ) takes its offset as an int before CMake 3.23, and other bytes must not pass for those asked for.
    if(offset LESS 2147483648 OR CMAKE_VERSION VERSION_GREATER_EQUAL 3.23)
      file(READ "${binary}" bytes OFFSET ${offset} LIMIT ${size} HEX)
    endif()
  endif()
  set(${out} "${bytes}" PARENT_SCOPE)
endfunction()

# Reads little-endian fields from hex, each given as a variable, an offset and a size. A field that is not there, or
# is too large for any file, comes out as 2^48: past the end of the file, and still safe to add and multiply.
function(_gpudeps_fields hex)
  string(LENGTH "${hex}" length)
  while(ARGN)
    list(POP_FRONT ARGN variable offset size)
    math(EXPR offset "${offset} * 2")
    math(EXPR size "${size} * 2")
    math(EXPR end "${offset} + ${size}")
    set(value 281474976710656)
    if(end LESS_EQUAL length)
      string(SUBSTRING "${hex}" ${offset} ${size} digits)
      if("${digits}00000000000000" MATCHES "^(..)(..)(..)(..)(..)(..)0000")
        set(digits ${CMAKE_MATCH_6}${CMAKE_MATCH_5}${CMAKE_MATCH_4}${CMAKE_MATCH_3}${CMAKE_MATCH_2}${CMAKE_MATCH_1})
        math(EXPR value "0x${digits}")
      endif()
    endif()
    set(${variable} ${value} PARENT_SCOPE)
  endwhile()
endfunction()

# Splits hex into a list of records of `size` bytes.
function(_gpudeps_records out hex size)
  string(REPEAT ".." ${size} record)
  string(REGEX MATCHALL "${record}" records "${hex}")
  set(${out} "${records}" PARENT_SCOPE)
endfunction()

# The printable text that hex starts with. Other characters, and those that CMake lists give a meaning, end it.
function(_gpudeps_text out hex)
  string(REGEX MATCHALL ".." bytes "${hex}")
  set(text "")
  foreach(byte IN LISTS bytes)
    if(NOT byte MATCHES "^[2-7]" OR byte MATCHES "3b|5b|5c|5d|7f")
      break()
    endif()
    math(EXPR byte "0x${byte}")
    string(ASCII ${byte} character)
    string(APPEND text "${character}")
  endforeach()
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

# Sets binary_problem and returns from the reader if something ends past the end of the file.
macro(_gpudeps_require_within offset size)
  math(EXPR needed "${offset} + ${size}")
  if(needed GREATER binary_size)
    set(
      binary_problem
      "is truncated or damaged: it has ${binary_size} bytes, and its tables reach further"
      PARENT_SCOPE
    )
    return()
  endif()
endmacro()

# The file offset of an address, or nothing. binary_loads lists each mapping's address, size and offset.
function(_gpudeps_offset_of out address)
  set(${out} "" PARENT_SCOPE)
  set(loads "${binary_loads}")
  while(loads)
    list(POP_FRONT loads start size offset)
    math(EXPR within "${address} - ${start}")
    if(within GREATER_EQUAL 0 AND within LESS size)
      math(EXPR offset "${offset} + ${within}")
      set(${out} ${offset} PARENT_SCOPE)
      return()
    endif()
  endwhile()
endfunction()
