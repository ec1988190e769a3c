# A user's project: writing it, configuring it, and what must come of that.

set(modules "${checkout}/cmake/modules")
set(app_nccl "#include <nccl.h>\n#define CODE NCCL_VERSION_CODE\n#define LOADED (ncclGetVersion(&n), n)\n")
string(REPLACE "<nccl.h>" "<rccl/rccl.h>" app_rccl "${app_nccl}")
set(
  app_cudnn
  "#include <cudnn.h>\n#define CODE CUDNN_VERSION
#define LOADED (cudnnCreateConvolutionDescriptor((void*)&made) ? -1 : (int)cudnnGetVersion())\n"
)
set(quiet_about_unused --no-warn-unused-cli)
if(CMAKE_VERSION VERSION_GREATER_EQUAL 4.4)
  set(quiet_about_unused -Wno-unused-cli)
endif()
set(app_header "#undef LOADED\n#define LOADED 0\n")

# A project with no compiler. Its code may call expect(<condition>), and has the machine's root in ${w}.
function(project_of code)
  set(languages NONE ${ARGN})
  list(GET languages -1 languages)
  write(
    project/CMakeLists.txt
    "cmake_minimum_required(VERSION 3.18)\nproject(app ${languages})\nset(w [[${w}]])
function(expect)\nif(NOT (\${ARGN}))\nmessage(SEND_ERROR \"expected \${ARGN}\")\nendif()\nendfunction()\n${code}\n"
  )
endfunction()

# A project with the C program `app`, which prints the version that it was compiled with and the one that it loaded.
function(program_of app code)
  project_of("add_executable(app app.c)\n${code}" C)
  write(
    project/app.c
    "${app}#include <stdio.h>\nint main(void) { int n = 0; void* made; printf(\"%d %d\", (int)CODE, LOADED); }\n"
  )
endfunction()

# Code that sets every name which the modules could use for a variable, but `w`. `value` is the rest of each set().
function(set_every_name out value)
  file(GLOB_RECURSE files "${modules}/gpudeps/*.cmake")
  set(names "")
  foreach(file IN LISTS files)
    file(READ "${file}" text)
    string(REGEX MATCHALL "[({ ][a-z][a-z_]*" words "${text}")
    list(APPEND names ${words})
  endforeach()
  list(TRANSFORM names REPLACE "[({ ]" "")
  list(REMOVE_DUPLICATES names)
  list(REMOVE_ITEM names w)
  list(TRANSFORM names PREPEND "set(")
  list(TRANSFORM names APPEND " ${value})")
  list(JOIN names "\n" code)
  set(${out} "${code}" PARENT_SCOPE)
endfunction()

# The usual two: a project that only asks, and one that also links the main target.
function(asks)
  list(JOIN ARGN " " request)
  project_of("find_package(${request} REQUIRED)")
endfunction()

function(links package)
  string(TOLOWER ${package} name)
  list(JOIN ARGN " " request)
  program_of("${app_${name}}" "find_package(${package} ${request} REQUIRED)
target_link_libraries(app PRIVATE ${package}::${name})"
  )
endfunction()

# Configures with these arguments, where VARIABLE=value is short for -D, and @ for the machine's root. A root path keeps
# the real machine out of sight, unless the case sets `unconfined`. Sets `status`, and `log` without its line breaks.
function(configure)
  set(arguments "")
  foreach(argument IN LISTS ARGN)
    string(REPLACE "@" "${w}" argument "${argument}")
    string(REPLACE "|" "\\;" argument "${argument}")
    if(argument MATCHES "^-")
      list(APPEND arguments "${argument}")
    else()
      list(APPEND arguments "-D${argument}")
    endif()
  endforeach()
  set(confine "-DCMAKE_FIND_ROOT_PATH=${w}" -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY)
  if(unconfined)
    set(confine "")
  endif()
  if(NOT source)
    set(source "${w}/project")
  endif()
  set(ENV{PWD} "${w}")
  execute_process(
    COMMAND
      ${launcher} "${CMAKE_COMMAND}" -G "${GENERATOR}" "-DCMAKE_MAKE_PROGRAM=${MAKE}" -S "${source}" -B "${w}/build"
      ${quiet_about_unused} "-DCMAKE_MODULE_PATH=${modules}" ${confine} ${arguments}
    WORKING_DIRECTORY "${w}"
    TIMEOUT 60
    RESULT_VARIABLE status
    OUTPUT_VARIABLE log
    ERROR_VARIABLE log
  )
  string(REGEX REPLACE "[ \n]+" " " flat "${log}")
  string(REPLACE "${w}" "@" flat "${flat}")
  set_property(GLOBAL PROPERTY log "${flat}")
  set_property(GLOBAL PROPERTY whole_log "${log}")
  set_property(GLOBAL PROPERTY status "${status}")
  if(flat MATCHES "CMake (Warning \\(dev\\)|Deprecation)[^(]*gpudeps/|gpudeps/[^ ]* \\((file|math|list|string|if)\\):")
    fail("a raw CMake message came from the modules")
  endif()
endfunction()

function(fail text)
  get_property(log GLOBAL PROPERTY whole_log)
  message(FATAL_ERROR "${text}\n--- the last configure said:\n${log}")
endfunction()

function(expect)
  if(NOT (${ARGN}))
    fail("expected ${ARGN}")
  endif()
endfunction()

function(says)
  get_property(log GLOBAL PROPERTY log)
  foreach(words IN LISTS ARGN)
    string(FIND "${log}" "${words}" position)
    if(position EQUAL -1)
      fail("it never says '${words}'")
    endif()
  endforeach()
endfunction()

function(never_says words)
  get_property(log GLOBAL PROPERTY log)
  if(log MATCHES "${words}")
    fail("it says '${CMAKE_MATCH_0}'")
  endif()
endfunction()

# These configure. `passes` allows no warning, and `warns` wants one.
function(succeeds)
  configure(${ARGN})
  get_property(status GLOBAL PROPERTY status)
  expect(status STREQUAL "0")
endfunction()

function(passes)
  succeeds(${ARGN})
  never_says("CMake Warning")
endfunction()

function(warns)
  succeeds(${ARGN})
  says("CMake Warning")
endfunction()

function(refuses)
  configure(${ARGN})
  get_property(status GLOBAL PROPERTY status)
  expect(status STREQUAL "1")
  says("Could NOT find")
endfunction()

function(finds version)
  passes(${ARGN})
  recorded(version ${version})
endfunction()

# The same where the Python environment holds the release `pythons`, which is all that it warns of.
function(finds_beside_python version pythons)
  warns(${ARGN})
  recorded(version ${version})
  says("The build takes NCCL ${version}, but Python will load" "${pythons}")
  never_says("CMake Warning.*CMake Warning")
endfunction()

# The same in a new build tree.
function(finds_afresh)
  remove(build)
  finds(${ARGN})
endfunction()

# The build record has this value under this key.
function(recorded key value)
  file(GLOB record "${w}/build/gpudeps/*.json")
  list(GET record 0 record)
  file(READ "${record}" json)
  string(REPLACE "${w}" "@" json "${json}")
  string(REPLACE "\"" "" json "${json}")
  string(FIND "${json}" "\n  ${key}: ${value},\n" position)
  if(position EQUAL -1)
    fail("the record has no ${key}: ${value}\n${json}")
  endif()
endfunction()

function(build)
  must("${CMAKE_COMMAND}" --build build --verbose ${ARGN})
  set(output "${output}" PARENT_SCOPE)
endfunction()

function(prints text)
  must(${ARGN})
  if(NOT output STREQUAL text)
    fail("${ARGN} printed '${output}', not '${text}'")
  endif()
endfunction()

# Builds `app`, which was compiled with this version code and runs with it.
function(runs code)
  build()
  set(output "${output}" PARENT_SCOPE)
  prints("${code} ${code}" build/app)
endfunction()

# Puts one generated module in the project, and takes the checkout off the module path.
macro(vendor name)
  vendor_with("-DOUTPUT=project/cmake/${name}" "-DREPLACES=${ARGN}")
endmacro()

# The same with vendor.cmake's own arguments, in which | is a semicolon.
function(vendor_with)
  string(REPLACE "|" "\\;" ARGN "${ARGN}")
  execute_process(
    COMMAND "${CMAKE_COMMAND}" ${ARGN} -P "${checkout}/cmake/vendor.cmake"
    WORKING_DIRECTORY "${w}"
    RESULT_VARIABLE status
  )
  expect(status EQUAL 0)
  set(modules "${w}/project/cmake" PARENT_SCOPE)
endfunction()

set(provider "CMAKE_PROJECT_TOP_LEVEL_INCLUDES=${checkout}/cmake/provider.cmake")
