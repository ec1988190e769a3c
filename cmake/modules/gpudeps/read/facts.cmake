# What a header or a library says of itself. Reading takes milliseconds, so the cache keeps the answers for as long as
# the file stays the same.

# Sets file_problem, which is empty if the file can be read without an error or a hang.
function(_gpudeps_check_path path)
  _gpudeps_looked_at(files path)
  set(problem "")
  if(IS_DIRECTORY "${path}")
    set(problem "is a folder, not a file")
  elseif(NOT EXISTS "${path}")
    set(problem "does not exist")
    # EXISTS denies a file that cannot be read, but its folder still lists it.
    get_filename_component(real "${path}" REALPATH)
    get_filename_component(folder "${real}" DIRECTORY)
    string(REGEX REPLACE "[][*?]" "[\\0]" escaped "${folder}")
    file(GLOB names "${escaped}/*")
    if(real IN_LIST names AND NOT IS_SYMLINK "${real}")
      set(problem "cannot be read: permission denied")
    elseif(IS_SYMLINK "${path}")
      file(READ_SYMLINK "${path}" target)
      set(problem "is a dangling link to ${target}")
    endif()
  else()
    if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.29)
      if(NOT IS_READABLE "${path}")
        set(file_problem "cannot be read: permission denied" PARENT_SCOPE)
        return()
      endif()
    endif()
    # FIFOs and devices have no size.
    file(SIZE "${path}" size)
    set(file_size ${size} PARENT_SCOPE)
    if(size EQUAL 0)
      set(problem "is empty (truncated to nothing), or is no regular file but a FIFO or a device")
    endif()
  endif()
  set(file_problem "${problem}" PARENT_SCOPE)
endfunction()

# The start of a text file, or nothing if it cannot be read.
function(_gpudeps_read_text out path)
  set(text "")
  _gpudeps_check_path("${path}")
  if(NOT file_problem)
    list(APPEND ARGN 1048576)
    list(GET ARGN 0 limit)
    file(READ "${path}" text LIMIT ${limit})
  endif()
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

# Sets `facts` to what the command _gpudeps_read_<unit> says of a file, unless the cache has it under this stamp.
function(_gpudeps_recall unit path role stamp)
  string(MD5 key "_gpudeps_ ${lib_name} ${role} ${path}")
  string(MD5 stamp "${code_stamp} ${stamp}")
  set(facts "$CACHE{GPUDEPS_FILE_${key}}")
  if(NOT facts MATCHES "^${stamp};")
    _gpudeps_load(read/${unit})
    cmake_language(CALL _gpudeps_read_${unit} "${path}" ${role})
    set(facts "${stamp};${facts};.")
    set(GPUDEPS_FILE_${key} "${facts}" CACHE INTERNAL "")
  endif()
  set(facts "${facts}" PARENT_SCOPE)
endfunction()

# Sets header_file, header_version and header_version_code, or header_problem.
function(_gpudeps_header_facts folder)
  _gpudeps_looked_at(folders folder)
  set(header_version "")
  set(names ${lib_version_headers} ${lib_header})
  list(REMOVE_DUPLICATES names)
  foreach(name IN LISTS names)
    set(file "${folder}/${name}")
    if(NOT EXISTS "${file}" AND NOT IS_SYMLINK "${file}" AND NOT name STREQUAL lib_header)
      continue()
    endif()
    _gpudeps_check_path("${file}")
    if(NOT file_problem AND file_size GREATER 1048576)
      set(file_problem "is larger than 1 MiB, which no header of ${lib_title} is")
    elseif(NOT file_problem)
      file(MD5 "${file}" stamp)
      _gpudeps_recall(header "${file}" header "${stamp}")
      list(POP_FRONT facts stamp problem version code)
      if(NOT header_version)
        set(header_file "${file}")
        set(header_problem "${problem}")
        set(header_version "${version}")
        set(header_version_code "${code}")
      elseif(version AND NOT version STREQUAL header_version)
        # One release was copied over another.
        set(file_problem "is of release ${version}, but ${header_file} is of ${header_version}")
      endif()
    endif()
    if(file_problem)
      set(header_file "${file}")
      set(header_problem "${file_problem}")
      break()
    endif()
  endforeach()
  foreach(field IN ITEMS file problem version version_code)
    set(header_${field} "${header_${field}}" PARENT_SCOPE)
  endforeach()
endfunction()

# Sets file_soname, file_has_call, file_version and file_cuda, or file_problem. `role` is `core` for the file that holds
# the version, `front` for one that only passes the version call on, or `part`.
function(_gpudeps_library_facts path role)
  _gpudeps_check_path("${path}")
  if(file_problem)
    set(file_problem "${file_problem}" PARENT_SCOPE)
    return()
  endif()
  # Packages keep old time stamps, so the folder's counts too, and so does the build id near the start.
  get_filename_component(real "${path}" REALPATH)
  get_filename_component(folder "${real}" DIRECTORY)
  file(TIMESTAMP "${real}" changed "%s.%f" UTC)
  file(TIMESTAMP "${folder}" folder_changed "%s.%f" UTC)
  file(READ "${real}" start LIMIT 768 HEX)
  _gpudeps_recall(library "${real}" ${role} "${file_size} ${changed} ${folder_changed} ${start}")
  list(
    POP_FRONT facts
    stamp
    problem
    cpu
    soname
    has_call
    version
    cuda
  )
  if(cpu AND (NOT cpu STREQUAL machine_cpu OR CMAKE_SIZEOF_VOID_P EQUAL 4))
    set(problem "is for another CPU: it is built for ${cpu}, and the project for ${machine_cpu}")
    if(CMAKE_SIZEOF_VOID_P EQUAL 4)
      string(APPEND problem " with 32 bits")
    endif()
  endif()
  foreach(
    field
    IN
    ITEMS problem soname has_call version cuda
  )
    set(file_${field} "${${field}}" PARENT_SCOPE)
  endforeach()
endfunction()
