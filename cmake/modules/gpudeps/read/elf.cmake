# Reads a little-endian, 64-bit ELF shared library as the loader does: through its segments.
_gpudeps_load(read/elf_symbols)

function(_gpudeps_elf_open)
  _gpudeps_require_within(64)
  _gpudeps_bytes(header 0 64)
  _gpudeps_elf_cpu(cpu "${header}")
  set(binary_cpu "${cpu}" PARENT_SCOPE)
  if(NOT header MATCHES "^7f454c460201....................0300............................(.*)(................)$")
    set(binary_problem "is not ${lib_title}: it is no 64-bit shared library" PARENT_SCOPE)
    return()
  endif()
  _gpudeps_fields(${CMAKE_MATCH_1} 8 segments_at sections_at)
  _gpudeps_fields(${CMAKE_MATCH_2} 2 segment_count section_size section_count names_index)
  if(segment_count GREATER 256 OR section_count GREATER 4096)
    set(binary_problem "is damaged: it claims more than 256 segments or 4096 sections" PARENT_SCOPE)
    return()
  endif()
  _gpudeps_require_within("${segments_at} + ${segment_count} * 56")
  _gpudeps_require_within("${sections_at} + ${section_count} * 64")

  _gpudeps_bytes(segments ${segments_at} "${segment_count} * 56")
  _gpudeps_records(segments "${segments}" 56)
  list(FILTER segments INCLUDE REGEX "^0[12]000000")
  set(read_only "")
  set(dynamic "")
  string(REPLACE ";" "" segments "${segments}")
  _gpudeps_numbers(segments "${segments}" 8)
  while(segments)
    list(
      POP_FRONT segments
      kind
      offset
      address
      physical
      size
      mapped
      alignment
    )
    _gpudeps_require_within("${offset} + ${size}")
    if(kind MATCHES "[45]00000001$")
      list(APPEND read_only ${offset} ${size})
    endif()
    if(kind MATCHES "1$")
      _gpudeps_add_mapping(${address} ${size} ${offset})
    elseif(size LESS 65536)
      _gpudeps_bytes(dynamic ${offset} ${size})
    endif()
  endwhile()

  # Entries become " <tag>=<value>". Tag 0 ends them.
  _gpudeps_records(dynamic "${dynamic}" 16)
  list(FILTER dynamic INCLUDE REGEX "^(0[0456e]000000|f5feff6f)00000000")
  list(REMOVE_DUPLICATES dynamic)
  string(REPLACE ";" "" dynamic "${dynamic}")
  _gpudeps_numbers(dynamic "${dynamic}" 8)
  string(REGEX REPLACE "0x0*([0-9a-f]+);([^;]+);?" " \\1=\\2" dynamic "${dynamic}")
  string(REGEX REPLACE " 0=.*" "" dynamic "${dynamic}")
  _gpudeps_elf_table(elf_strings 5)
  _gpudeps_elf_table(elf_symbols 6)
  _gpudeps_elf_table(elf_gnu_hash 6ffffef5)
  set(elf_hash "")
  if(NOT elf_gnu_hash)
    _gpudeps_elf_table(elf_hash 4)
  endif()
  if(NOT elf_strings OR NOT elf_symbols OR NOT (elf_hash OR elf_gnu_hash))
    set(binary_problem "is damaged: it has no table of dynamic symbols" PARENT_SCOPE)
    return()
  endif()
  if(dynamic MATCHES " e=([^ ]+)")
    _gpudeps_text(name "${elf_strings} + ${CMAKE_MATCH_1}" 64)
    set(binary_soname "${name}" PARENT_SCOPE)
  endif()
  set(binary_texts "${read_only}" PARENT_SCOPE)
  set(elf_sections ${sections_at} ${section_count} ${names_index} PARENT_SCOPE)
  foreach(
    name
    IN
    ITEMS elf_strings elf_symbols elf_hash elf_gnu_hash binary_starts binary_sizes binary_offsets
  )
    set(${name} "${${name}}" PARENT_SCOPE)
  endforeach()
endfunction()

function(_gpudeps_elf_cpu out header)
  string(SUBSTRING "${header}" 36 4 machine)
  set(names "3e00=x86_64 b700=aarch64 1500=ppc64le 0300=i386 2800=arm f300=riscv64 0201=loongarch64 0016=s390x")
  set(${out} "an unknown CPU" PARENT_SCOPE)
  if(names MATCHES "${machine}=([^ ]+)")
    set(${out} ${CMAKE_MATCH_1} PARENT_SCOPE)
  endif()
endfunction()

# The file offset of the table that a dynamic tag points to.
macro(_gpudeps_elf_table out tag)
  set(${out} "")
  if(dynamic MATCHES " ${tag}=([^ ]+)")
    _gpudeps_offset_of(${out} ${CMAKE_MATCH_1})
  endif()
endmacro()

# Narrows the ranges to .rodata, where the file has a section table.
function(_gpudeps_elf_rodata ranges)
  list(POP_FRONT elf_sections sections_at section_count names_index)
  _gpudeps_bytes(names "${sections_at} + ${names_index} * 64 + 24" 8)
  _gpudeps_fields("${names}" 8 names_at)
  _gpudeps_bytes(sections ${sections_at} "${section_count} * 64")
  _gpudeps_records(sections "${sections}" 64)
  list(FILTER sections INCLUDE REGEX "^........01000000[0-3]2000000")
  foreach(section IN LISTS sections)
    _gpudeps_fields(${section} 8 name_and_type flags address offset size)
    _gpudeps_bytes(name "${names_at} + (${name_and_type} & 0xffffffff)" 8)
    if(name STREQUAL "2e726f6461746100")
      set(${ranges} ${offset} ${size} PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()
