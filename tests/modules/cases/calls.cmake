# One build has one install of each library.

macro(start)
  put(nccl 2.22.3 old)
  put(nccl 2.26.2 new)
  set(ENV{CMAKE_PREFIX_PATH} "${w}/old:${w}/new")
endmacro()

function(test_later_call_judges_the_same_install_and_sets_only_found)
  start()
  project_of([[
find_package(NCCL REQUIRED)
set(NCCL_ROOT ${w}/new)
find_package(NCCL 2.26)
expect(NOT NCCL_FOUND AND NCCL_VERSION STREQUAL 2.22.3 AND NCCL_LIBRARIES)
find_package(NCCL 2.20 REQUIRED COMPONENTS headers)
expect(NCCL_VERSION STREQUAL 2.22.3 AND NCCL_LIBRARIES)]]
  )
  finds(2.22.3)
  says("NCCL::nccl is already defined")
endfunction()

function(test_library_joins_the_headers_of_an_earlier_call)
  start()
  project_of([[
find_package(NCCL 2.26 REQUIRED COMPONENTS headers)
find_package(NCCL REQUIRED)
expect(NCCL_LIBRARY_DIRS STREQUAL ${w}/new/lib)]]
  )
  finds(2.26.2)
  recorded(library_file @/new/lib/libnccl.so.2)
endfunction()

function(test_sibling_takes_the_same_install_if_it_fits)
  start()
  project_of("add_subdirectory(one)\nadd_subdirectory(two)")
  write(project/one/CMakeLists.txt "find_package(NCCL 2.26 REQUIRED)")
  write(project/two/CMakeLists.txt "find_package(NCCL REQUIRED)
expect(NCCL_VERSION STREQUAL 2.26.2 AND TARGET NCCL::nccl)"
  )
  age(2020-01-01)
  finds(2.26.2)
  finds(2.26.2)
  finds(2.26.2 NCCL_ROOT=@/old|@/new)
endfunction()

function(test_sibling_that_needs_another_warns_and_names_both)
  start()
  project_of("add_subdirectory(one)\nadd_subdirectory(two)")
  write(project/one/CMakeLists.txt "find_package(NCCL REQUIRED)")
  write(project/two/CMakeLists.txt "find_package(NCCL 2.26 REQUIRED)")
  warns()
  says("two installs of NCCL: @/old/include and @/new/include")
  recorded(other_versions "[2.22.3]")
  refuses(GPUDEPS_STRICT=ON)
endfunction()

function(test_somebody_elses_target_is_the_one_judged)
  start()
  project_of([[
add_library(NCCL::nccl SHARED IMPORTED)
set_target_properties(NCCL::nccl PROPERTIES IMPORTED_CONFIGURATIONS RELEASE
  IMPORTED_LOCATION_RELEASE ${w}/new/lib/libnccl.so.2.26.2
  INTERFACE_INCLUDE_DIRECTORIES "/cuda;${w}/${HEADERS}/include")
find_package(NCCL 2.27 QUIET)
expect(NOT NCCL_FOUND)
find_package(NCCL REQUIRED)
expect(TARGET NCCL::NCCL AND TARGET NCCL::headers)
find_package(NCCL REQUIRED)]]
  )
  finds(2.26.2 HEADERS=new)
  refuses(HEADERS=old)
  says(2.22.3 2.26.2)
endfunction()

function(test_other_spellings_are_defined_only_if_absent_and_can_be_aliased)
  start()
  project_of([[
add_library(nccl::nccl INTERFACE IMPORTED)
find_package(NCCL REQUIRED)
get_target_property(links nccl::nccl INTERFACE_LINK_LIBRARIES)
get_target_property(aliased NCCL::NCCL ALIASED_TARGET)
expect(NOT links AND NOT aliased)
add_library(mine::nccl ALIAS NCCL::NCCL)]]
  )
  finds(2.22.3)
endfunction()

function(test_own_target_that_the_project_made_global_is_still_known)
  put(nccl 2.26.2 mine)
  set(ENV{LIBRARY_PATH} "${w}/mine/lib")
  write(project/sub/CMakeLists.txt "find_package(NCCL REQUIRED)\nset_property(TARGET NCCL::nccl PROPERTY IMPORTED_GLOBAL TRUE)")
  program_of("${app_nccl}" "add_subdirectory(sub)\nfind_package(NCCL REQUIRED)\ntarget_link_libraries(app NCCL::nccl)")
  finds(2.26.2 NCCL_ROOT=@/mine)
  runs(22602)
endfunction()

function(test_library_beside_earlier_headers_needs_no_hint_of_its_own)
  put(rccl 2.22.3 mine)
  project_of("find_package(RCCL-Headers REQUIRED)\nfind_package(RCCL REQUIRED)\nexpect(RCCL_VERIFIED)")
  finds(2.22.3 RCCL-Headers_ROOT=@/mine)
endfunction()

function(test_somebody_elses_target_may_link_by_configuration)
  start()
  project_of([[
add_library(NCCL::nccl INTERFACE IMPORTED)
set_target_properties(NCCL::nccl PROPERTIES INTERFACE_LINK_LIBRARIES "${LINKS}")
find_package(NCCL REQUIRED)]]
  )
  finds(2.22.3 "LINKS=$<$<CONFIG:Release>:@/old/lib/libnccl.so>")
endfunction()

function(test_repeated_call_reads_no_file_again)
  put(nccl 2.26.2 mine)
  project_of([[
find_package(NCCL REQUIRED)
find_package(NCCL REQUIRED)
file(RENAME ${w}/mine ${w}/away)
set(NCCL_VERSION changed)
find_package(NCCL REQUIRED)
expect(NCCL_VERSION STREQUAL 2.26.2)
file(RENAME ${w}/away ${w}/mine)]]
  )
  finds(2.26.2 NCCL_ROOT=@/mine)
endfunction()
