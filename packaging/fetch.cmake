# Brings the one COMMIT of the repository at URL into FOLDER. If it cannot, the file ADVICE says what to do instead.
cmake_policy(VERSION 3.18...4.4)

function(git)
  execute_process(
    COMMAND git ${ARGN}
    WORKING_DIRECTORY "${FOLDER}"
    RESULT_VARIABLE status
    ERROR_VARIABLE error
    TIMEOUT 600
  )
  if(NOT status EQUAL 0)
    file(READ "${ADVICE}" advice)
    message(FATAL_ERROR "git could not fetch ${URL} (${status}).\n${error}${advice}")
  endif()
endfunction()

set(ENV{GIT_TERMINAL_PROMPT} 0)
# Under a git hook these name the user's own repository.
foreach(variable IN ITEMS GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE)
  unset(ENV{${variable}})
endforeach()
file(MAKE_DIRECTORY "${FOLDER}")
git(init --quiet)
git(fetch --quiet --depth 1 "${URL}" ${COMMIT})
git(checkout --quiet --force --detach ${COMMIT})
