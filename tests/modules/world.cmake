# What a case puts on its machine. Paths are relative to the machine's root, ${w}.

cmake_host_system_information(RESULT cpu QUERY OS_PLATFORM)
set(triplet ${cpu}-linux-gnu)

# A fake install, with fake_install's options. `prefix` is - where INCLUDE or LIB say where it goes.
function(put library version prefix)
  set(options "")
  set(previous "")
  foreach(option IN LISTS ARGN)
    if(previous MATCHES "^(INCLUDE|LIB|IMPORT)$")
      string(PREPEND option "${w}/")
    endif()
    list(APPEND options "${option}")
    set(previous "${option}")
  endforeach()
  if(NOT prefix STREQUAL "-")
    list(APPEND options PREFIX "${w}/${prefix}")
  endif()
  fake_install(LIBRARY ${library} VERSION ${version} ${options})
endfunction()

set(site lib/python3.12/site-packages)

function(put_wheel library version venv)
  write(${venv}/pyvenv.cfg "home = /usr/bin\ninclude-system-site-packages = false\n")
  write(${venv}/bin/python3 "#!/bin/sh\ntouch '${w}/python-ran'\n"
  )
  put(${library} ${version} ${venv}/${site}/nvidia/${library} NAMES wheel ${ARGN})
endfunction()

# CUDA's headers, which define FAKE_CUDA as the CUDA major.
function(put_cuda version prefix)
  string(REPLACE "." " * 1000 + 10 * " code ${version})
  math(EXPR code "${code}")
  write("${prefix}/include/cuda_runtime_api.h" "#define CUDART_VERSION ${code}\n#define FAKE_CUDA (${code} / 1000)\n"
  )
endfunction()

function(put_hip prefix)
  write("${prefix}/include/hip/hip_runtime.h" "#ifndef __HIP_PLATFORM_AMD__\n#error no platform\n#endif\n"
  )
endfunction()

# What lies in a folder named bin is a program.
function(write path text)
  file(WRITE "${w}/${path}" "${text}")
  if(path MATCHES "/(bin|shims)/")
    must(chmod +x "${path}")
  endif()
endfunction()

function(link target path)
  get_filename_component(folder "${w}/${path}" DIRECTORY)
  file(MAKE_DIRECTORY "${folder}")
  file(CREATE_LINK "${target}" "${w}/${path}" SYMBOLIC)
endfunction()

function(remove)
  list(TRANSFORM ARGN PREPEND "${w}/")
  file(GLOB paths ${ARGN})
  if(paths)
    file(REMOVE_RECURSE ${paths})
  endif()
endfunction()

# Runs a command that has to succeed, and sets `output`.
function(must)
  execute_process(
    COMMAND ${ARGN}
    WORKING_DIRECTORY "${w}"
    RESULT_VARIABLE status
    OUTPUT_VARIABLE out
    ERROR_VARIABLE out
  )
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${ARGN}: ${status}\n${out}")
  endif()
  string(STRIP "${out}" out)
  set(output "${out}" PARENT_SCOPE)
endfunction()

# Overwrites bytes of a file, given as octal escapes.
function(patch path offset bytes)
  must(sh -c "printf '${bytes}' | dd of='${path}' bs=1 seek=${offset} conv=notrunc")
endfunction()

# Dates everything but the project and its build tree back, as if it had been installed long ago.
function(age date)
  file(MAKE_DIRECTORY "${w}/build" "${w}/project")
  file(GLOB tops RELATIVE "${w}" "${w}/*")
  list(REMOVE_ITEM tops build project)
  must(find ${tops} -exec touch -h -d ${date} {} +)
  must(touch -d ${date} .)
endfunction()

macro(needs program)
  find_program(path_of_${program} ${program})
  if(NOT path_of_${program})
    message("SKIPPED: there is no ${program}")
    return()
  endif()
endmacro()

macro(needs_cmake version)
  if(CMAKE_VERSION VERSION_LESS ${version})
    message("SKIPPED: this needs CMake ${version}")
    return()
  endif()
endmacro()
