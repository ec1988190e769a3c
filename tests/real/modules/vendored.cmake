# A vendored file after a project's formatter, and beside what the first release wrote.

set(first_release 4b40b964fdb042ededb35ccce78bd6687af04854)

macro(check_out_first_release)
  needs(git)
  execute_process(
    COMMAND git -C "${checkout}" archive -o "${w}/first.tar" ${first_release}
    RESULT_VARIABLE status
  )
  if(NOT status EQUAL 0)
    message("SKIPPED: this needs the history")
    return()
  endif()
  file(ARCHIVE_EXTRACT INPUT "${w}/first.tar" DESTINATION "${w}/first")
endmacro()

function(test_file_works_after_a_formatter)
  must(python3 -m venv tools)
  must(tools/bin/pip install gersemi cmakelang)
  put(cudnn 8.9.7 mine STATIC ON)
  foreach(formatter IN ITEMS "gersemi;--line-length;80" cmake-format)
    vendor(FindCUDNN.cmake)
    must(cp project/cmake/FindCUDNN.cmake before)
    must(tools/bin/${formatter} -i project/cmake/FindCUDNN.cmake)
    must(sh -c "! cmp -s before project/cmake/FindCUDNN.cmake")
    program_of("${app_cudnn}" "find_package(CUDNN REQUIRED)\ntarget_link_libraries(app cudnn)")
    finds_afresh(8.9.7 CUDNN_ROOT=@/mine GPUDEPS_STRICT=ON)
    runs(8907)
    refuses(CUDNN_ROOT=@/gone)
    says("CUDNN_ROOT=@/gone")
  endforeach()
endfunction()

function(test_build_tree_of_the_first_release_takes_the_upgrade)
  check_out_first_release()
  put(nccl 2.28.9 usr)
  put_wheel(nccl 2.26.2 venv)
  age(2020-01-01)
  program_of("${app_nccl}" [[
find_package(NCCL REQUIRED)
set(NCCL_LIBRARY "${NCCL_LIBRARY}" CACHE FILEPATH "The project's own entry")
target_link_libraries(app NCCL::nccl)]]
  )
  must("${CMAKE_COMMAND}" -DOUTPUT=project/cmake/FindNCCL.cmake -P first/cmake/vendor.cmake)
  set(modules "${w}/project/cmake")
  set(ENV{VIRTUAL_ENV} "${w}/venv")
  execute_process(
    COMMAND
      "${CMAKE_COMMAND}" -G "${GENERATOR}" -S project -B build "-DCMAKE_MODULE_PATH=${modules}"
      "-DCMAKE_FIND_ROOT_PATH=${w}" -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY
    WORKING_DIRECTORY "${w}"
    OUTPUT_QUIET
    ERROR_QUIET
  )
  runs(22602)
  unset(ENV{VIRTUAL_ENV})
  vendor(FindNCCL.cmake)
  finds(2.26.2)
  runs(22602)
  finds(2.28.9 -UGPUDEPS_ENV_* -UNCCL_LIBRARY)
  runs(22809)
endfunction()

function(test_files_of_the_first_release_and_of_this_one_share_the_install)
  check_out_first_release()
  put(nccl 2.22.3 usr/local)
  put(nccl 2.26.2 usr)
  must("${CMAKE_COMMAND}" -DOUTPUT=project/cmake/FindNccl.cmake -P first/cmake/vendor.cmake)
  vendor(FindNCCL.cmake)
  foreach(order IN ITEMS "Nccl;NCCL" "NCCL;Nccl")
    list(POP_FRONT order one other)
    write(project/one/CMakeLists.txt "find_package(${one} 2.26 REQUIRED)")
    program_of("${app_nccl}" "add_subdirectory(one)\nfind_package(${other} REQUIRED)\nfind_package(${one} REQUIRED)
target_link_libraries(app NCCL::nccl)"
    )
    remove(build)
    succeeds()
    runs(22602)
  endforeach()
endfunction()
