# Projects that use the variables or a bare name get the chosen release, or a warning that names the target.

# The toolkit's folders come first, and the chosen install is laid out like a wheel.
macro(start)
  needs_cmake(3.19)
  put(nccl 2.28.9 toolkit)
  put(nccl 2.26.2 wheel NAMES wheel)
  set(toolkit_first "include_directories(\${w}/toolkit/include)\nlink_directories(\${w}/toolkit/lib)")
endmacro()

# A project whose `app` is defined in a directory below the top one.
function(program_below top below)
  program_of("${app_nccl}" "")
  project_of("${top}\nadd_subdirectory(below)" C)
  write(project/below/CMakeLists.txt "${below}")
endfunction()

set(add_app "add_executable(app ../app.c)\nset_property(TARGET app PROPERTY RUNTIME_OUTPUT_DIRECTORY ..)")

function(test_every_way_of_naming_the_library_gets_the_chosen_one)
  start()
  foreach(
    item
    IN
    ITEMS "\${NCCL_LIBRARIES}" nccl -lnccl "\"-L\${w}/toolkit/lib -lnccl\"" -l:libnccl.so.2 "$<$<BOOL:ON>:nccl>"
  )
    program_below("${toolkit_first}\nfind_package(NCCL REQUIRED)" "${add_app}\ntarget_link_libraries(app ${item})")
    finds(2.26.2 NCCL_ROOT=@/wheel GPUDEPS_STRICT=ON)
    runs(22602)
  endforeach()
endfunction()

function(test_include_folder_alone_gets_the_chosen_header)
  start()
  program_of("${app_nccl}${app_header}" "${toolkit_first}\nfind_package(NCCL REQUIRED)
target_include_directories(app SYSTEM PRIVATE $<BUILD_INTERFACE:\${NCCL_INCLUDE_DIRS}>)\nadd_custom_target(other)"
  )
  finds(2.26.2 NCCL_ROOT=@/wheel)
  build()
  prints("22602 0" build/app)
endfunction()

function(test_projects_own_targets_pass_the_promise_on)
  start()
  set(
    use
    "target_include_directories(mine INTERFACE \${NCCL_INCLUDE_DIRS})\ntarget_link_libraries(mine INTERFACE nccl)"
  )
  set(
    link_alias
    "add_library(my::nccl ALIAS mine)\nadd_library(more INTERFACE)
target_link_libraries(more INTERFACE my::nccl)\n${add_app}\ntarget_link_libraries(app more)"
  )
  foreach(kind IN ITEMS INTERFACE "INTERFACE IMPORTED")
    program_below("${toolkit_first}" "find_package(NCCL REQUIRED)\nadd_library(mine ${kind})\n${use}\n${link_alias}")
    finds(2.26.2 NCCL_ROOT=@/wheel)
    runs(22602)
  endforeach()
endfunction()

function(test_imported_target_of_a_directory_that_never_called_gets_the_chosen_header)
  start()
  program_below("${toolkit_first}\nfind_package(NCCL REQUIRED)" "add_library(my::nccl INTERFACE IMPORTED)
target_include_directories(my::nccl INTERFACE \${NCCL_INCLUDE_DIRS})
target_link_libraries(my::nccl INTERFACE \${NCCL_LIBRARIES})\n${add_app}\ntarget_link_libraries(app my::nccl)"
  )
  finds(2.26.2 NCCL_ROOT=@/wheel)
  runs(22602)
endfunction()

function(test_target_that_does_not_use_the_library_is_left_alone)
  start()
  program_of("${app_nccl}${app_header}" "${toolkit_first}\nfind_package(NCCL REQUIRED)
add_library(nccl INTERFACE)\ntarget_link_libraries(app nccl)"
  )
  finds(2.26.2 NCCL_ROOT=@/wheel)
  build()
  prints("22809 0" build/app)
endfunction()

function(test_folder_that_cmake_leaves_out_of_the_search_path_still_loads)
  start()
  set(ENV{LIBRARY_PATH} "${w}/wheel/lib")
  program_below("${toolkit_first}\nfind_package(NCCL REQUIRED)" "${add_app}\ntarget_link_libraries(app \${NCCL_LIBRARIES})")
  succeeds(NCCL_ROOT=@/wheel)
  runs(22602)
endfunction()

function(test_cudnn_8_starts_through_its_variables_which_keep_their_values)
  needs_cmake(3.19)
  put(cudnn 8.9.7 mine)
  program_of("${app_cudnn}" [[
find_package(CUDNN REQUIRED)
expect(CUDNN_LIBRARIES STREQUAL ${w}/mine/lib/libcudnn.so.8 AND CUDNN_INCLUDE_DIRS STREQUAL ${w}/mine/include)
target_link_libraries(app ${CUDNN_LIBRARIES})]]
  )
  finds(8.9.7 CUDNN_ROOT=@/mine CMAKE_EXE_LINKER_FLAGS=-Wl,--as-needed)
  runs(8907)
endfunction()

function(test_bare_name_links_the_archive_of_a_static_install)
  start()
  put(nccl 2.26.2 archives STATIC ON)
  program_below("${toolkit_first}\nfind_package(NCCL REQUIRED)" "${add_app}\ntarget_link_libraries(app nccl)")
  finds(2.26.2 NCCL_ROOT=@/archives NCCL_USE_STATIC_LIBS=ON)
  build()
  remove(archives)
  prints("22602 22602" build/app)
endfunction()

function(test_directory_that_is_added_twice_is_served_both_times)
  start()
  set(top "${toolkit_first}\nfind_package(NCCL REQUIRED)\nset(KIND 1)\nadd_subdirectory(below first)\nset(KIND 2)")
  program_below("${top}" "add_executable(app\${KIND} ../app.c)\ntarget_link_libraries(app\${KIND} nccl)")
  finds(2.26.2 NCCL_ROOT=@/wheel)
  build()
  prints("22602 22602" build/first/app1)
  prints("22602 22602" build/below/app2)

  project_of("find_package(NCCL REQUIRED)\nif(NOT AGAIN)\nset(AGAIN TRUE)\nadd_subdirectory(. again)\nendif()")
  finds_afresh(2.26.2 NCCL_ROOT=@/wheel)
endfunction()

function(test_target_that_cannot_be_helped_is_named)
  start()
  set(top "find_package(NCCL REQUIRED)\ninclude_directories(\${NCCL_INCLUDE_DIRS})")
  program_below("${top}" "${add_app}\ntarget_link_libraries(app \${LINK})\ntarget_link_options(app PRIVATE \${OPTION})")
  warns(NCCL_ROOT=@/wheel LINK=@/toolkit/lib/libnccl.so)
  says("the target app names @/toolkit/lib/libnccl.so, which is of 2.28.9")
  passes(LINK=m OPTION=-Wl,-rpath,@/toolkit/lib)
  warns(LINK=NCCL::nccl OPTION=-Wl,-rpath,@/toolkit/lib)
  says("the target app names @/toolkit/lib/libnccl.so.2, which is of 2.28.9")
  configure(GPUDEPS_STRICT=ON)
  says("CMake Error" "GPUDEPS_STRICT makes this an error")
endfunction()

function(test_folder_that_is_known_to_come_first_is_beaten)
  put(nccl 2.28.9 toolkit)
  put(nccl 2.26.2 wheel NAMES wheel)
  program_of("${app_nccl}" "include_directories(SYSTEM \${w}/toolkit/include)\nfind_package(NCCL REQUIRED)
include_directories(SYSTEM \${NCCL_INCLUDE_DIRS})\ntarget_link_libraries(app \${NCCL_LIBRARIES})"
  )
  finds(2.26.2 NCCL_ROOT=@/wheel)
  runs(22602)
endfunction()

function(test_search_path_from_any_route_is_named)
  start()
  foreach(
    route
    IN
    ITEMS
      "add_library(mpi INTERFACE)\ntarget_link_options(mpi INTERFACE -Wl,-rpath,\${other})\ntarget_link_libraries(app mpi)"
      "set_property(TARGET app PROPERTY BUILD_RPATH \${other})"
  )
    program_below("find_package(NCCL REQUIRED)" "${add_app}\ntarget_link_libraries(app NCCL::nccl)\n${route}")
    warns(NCCL_ROOT=@/wheel other=@/toolkit/lib)
    says("the target app names @/toolkit/lib/libnccl.so.2, which is of 2.28.9")
  endforeach()
endfunction()

function(test_wrappers_flag_strings_and_archive_names_get_the_chosen_library)
  start()
  put(nccl 2.28.9 toolkit STATIC ON)
  put(nccl 2.26.2 mine STATIC ON)
  set(ENV{LIBRARY_PATH} "${w}/mine/lib")
  foreach(
    wrapper
    IN
    ITEMS
      "INTERFACE)\ntarget_link_libraries(mine INTERFACE \"-lnccl -lm\""
      "INTERFACE)\ntarget_link_libraries(mine INTERFACE nccl_static"
      "SHARED IMPORTED)\nset_property(TARGET mine PROPERTY IMPORTED_LOCATION \${NCCL_LIBRARIES}"
  )
    program_below("${toolkit_first}\nfind_package(NCCL REQUIRED)\nadd_library(mine ${wrapper})"
      "${add_app}\ntarget_link_libraries(app mine)"
    )
    succeeds(NCCL_ROOT=@/mine)
    runs(22602)
  endforeach()
endfunction()

function(test_item_behind_a_false_condition_is_not_linked)
  start()
  program_of("${app_nccl}${app_header}" [[
find_package(NCCL REQUIRED)
target_link_libraries(app NCCL::headers $<$<BOOL:OFF>:nccl> $<$<BOOL:off>:nccl> $<$<BOOL:>:NCCL::nccl_static>)]]
  )
  finds(2.26.2 NCCL_ROOT=@/wheel)
  build()
  expect(NOT output MATCHES "libnccl")
endfunction()

function(test_item_for_another_configuration_is_not_needed_at_run_time)
  start()
  set(use "target_link_libraries(app NCCL::headers $<$<CONFIG:Debug>:nccl>)")
  program_of("${app_nccl}${app_header}" "find_package(NCCL REQUIRED)\n${use}")
  finds(2.26.2 NCCL_ROOT=@/wheel CMAKE_BUILD_TYPE=Release CMAKE_EXE_LINKER_FLAGS=-Wl,--no-as-needed)
  build()
  file(STRINGS "${w}/build/app" needed REGEX "^libnccl")
  expect(NOT needed)
endfunction()

function(test_projects_own_header_of_the_same_name_stays_its_own)
  start()
  write(wheel/include/nccl_net.h "#error the install's\n"
  )
  write(project/include/nccl_net.h "")
  program_of("#include <nccl_net.h>\n${app_nccl}" "include_directories(include)\n${toolkit_first}
find_package(NCCL REQUIRED)\ntarget_link_libraries(app \${NCCL_LIBRARIES})"
  )
  finds(2.26.2 NCCL_ROOT=@/wheel)
  runs(22602)
endfunction()

function(test_directory_that_adds_itself_ends)
  start()
  project_of("find_package(NCCL REQUIRED)\nif(NOT AGAIN)\nset(AGAIN TRUE)\nadd_subdirectory(. again)\nendif()")
  finds_afresh(2.26.2 NCCL_ROOT=@/wheel)
endfunction()

# A stand-in for what FindCUDA defines, and for the objects that it generates.
function(test_findcuda_gets_the_chosen_header_first)
  start()
  set(
    find_cuda
    "macro(cuda_wrap_srcs)\nendmacro()\nset(CUDA_NVCC_EXECUTABLE nvcc)\nset(CUDA_NVCC_INCLUDE_DIRS_USER /own)
set(CUDA_TOOLKIT_INCLUDE \${w}/toolkit/include)"
  )
  write(project/app_generated_k.cu.o "")
  set(use "target_sources(app PRIVATE app_generated_k.cu.o)\ntarget_link_libraries(app \${NCCL_LIBRARIES})")
  program_of("" "${find_cuda}\nfind_package(NCCL REQUIRED)\n${use}
list(POP_FRONT CUDA_NVCC_INCLUDE_DIRS_USER first second)\nexpect(EXISTS \${first}/nccl.h AND second STREQUAL /own)
set(CUDA_NVCC_INCLUDE_DIRS_USER \${first})"
  )
  finds(2.26.2 NCCL_ROOT=@/wheel)
endfunction()
