# The ways in: generated files, FetchContent and add_subdirectory.

macro(copy_checkout)
  file(COPY "${checkout}/cmake" "${checkout}/VERSION" "${checkout}/LICENSE" DESTINATION "${w}/copy")
  set(checkout "${w}/copy")
  set(modules "${checkout}/cmake/modules")
endmacro()

function(test_file_is_self_contained_stamped_and_reproducible)
  set(original "${checkout}")
  copy_checkout()
  vendor(FindNCCL.cmake mxnet)
  remove(copy)
  must("${CMAKE_COMMAND}" -DOUTPUT=${w}/again/FindNCCL.cmake -DREPLACES=MXNet -P "${original}/cmake/vendor.cmake")
  must(cmp again/FindNCCL.cmake project/cmake/FindNCCL.cmake)
  file(READ "${w}/again/FindNCCL.cmake" head LIMIT 2000)
  file(STRINGS "${original}/VERSION" version)
  string(REGEX REPLACE "[][;]" "" head "${head}")
  expect(head MATCHES "gpudeps ${version}.*Identifier: MIT.*-DOUTPUT=FindNCCL.cmake -DREPLACES=mxnet -P")
  put(nccl 2.26.2 usr)
  age(2020-01-01)
  links(NCCL)
  finds(2.26.2)
  finds(2.26.2)
  runs(22602)
endfunction()

function(test_unknown_name_lists_the_known_ones_and_leaves_the_file_alone)
  foreach(case IN ITEMS FindMPI.cmake::FindRCCL-Headers FindNCCL.cmake:torch:mindspore FindNCCL.cmake:singa:FindCUDNN)
    string(REPLACE ":" ";" case "${case}")
    list(POP_FRONT case name project named)
    write(${name} "mine")
    execute_process(
      COMMAND "${CMAKE_COMMAND}" -DOUTPUT=${w}/${name} -DREPLACES=${project} -P "${checkout}/cmake/vendor.cmake"
      RESULT_VARIABLE status
      ERROR_VARIABLE errors
    )
    expect(status EQUAL 1 AND errors MATCHES ${named})
    prints(mine cat ${name})
  endforeach()
endfunction()

function(test_any_spelling_reads_and_sets_both_cases)
  put(cudnn 9.12.0 mine)
  put(cudnn 9.19.0 usr)
  vendor(FindcuDNN.cmake)
  project_of([[
find_package(cuDNN 9 REQUIRED COMPONENTS ops)
expect(cuDNN_FOUND AND CUDNN_FOUND AND cuDNN_VERSION STREQUAL CUDNN_VERSION)
expect(cuDNN_ops_FOUND AND cuDNN_LINK_LIBRARY)]]
  )
  finds(9.12.0 cuDNN_ROOT_DIR=@/mine)
  finds_afresh(9.12.0 CUDNN_ROOT=@/mine CMAKE_POLICY_DEFAULT_CMP0144=NEW)
  remove(build)
  refuses(cuDNN_NO_SYSTEM_PATHS=ON)
endfunction()

function(test_files_of_two_releases_keep_their_own_code_and_share_the_install)
  vendor(FindNCCL.cmake)
  copy_checkout()
  write(copy/VERSION 99.0.0)
  must(sed -i "s/\"Found /\"Newer code found /" copy/cmake/modules/gpudeps/core/report.cmake)
  vendor(FindNccl.cmake)
  put(nccl 2.22.3 usr/local)
  put(nccl 2.26.2 usr)
  project_of("add_subdirectory(one)\nfind_package(Nccl REQUIRED)\nfind_package(NCCL 2.26 REQUIRED)")
  write(project/one/CMakeLists.txt "find_package(NCCL 2.26 REQUIRED)")
  finds(2.26.2)
  says("Found NCCL 2.26.2" "Newer code found Nccl 2.26.2")
endfunction()

function(test_file_for_another_library_leaves_the_earlier_ones_code_alone)
  needs_cmake(3.19)
  put(cudnn 8.9.7 mine)
  put(nccl 2.26.2 mine)
  put(rccl 2.22.3 mine)
  foreach(package IN ITEMS CUDNN NCCL RCCL)
    vendor(Find${package}.cmake)
    string(APPEND calls "find_package(${package} REQUIRED)\n")
  endforeach()
  program_of("${app_cudnn}" "${calls}target_link_libraries(app cudnn)")
  passes(CMAKE_PREFIX_PATH=@/mine CMAKE_EXE_LINKER_FLAGS=-Wl,--as-needed)
  runs(8907)
endfunction()

function(test_subproject_only_extends_the_module_path)
  put(nccl 2.26.2 usr)
  set(modules "")
  project_of("add_subdirectory(${checkout} gpudeps-build)\nfind_package(NCCL REQUIRED)")
  finds(2.26.2)
  program_of("${app_nccl}" "include(FetchContent)\nFetchContent_Declare(gpudeps SOURCE_DIR ${checkout})
FetchContent_MakeAvailable(gpudeps)\nfind_package(NCCL REQUIRED)\ntarget_link_libraries(app NCCL::nccl)"
  )
  finds_afresh(2.26.2)
  runs(22602)
  file(GLOB_RECURSE objects "${w}/build/*.o")
  list(LENGTH objects count)
  expect(count EQUAL 1)
endfunction()

function(test_file_is_plain_code_with_only_what_its_library_needs)
  vendor(FindNCCL.cmake)
  file(STRINGS "${modules}/FindNCCL.cmake" unneeded REGEX "^(function|macro).*(windows|symbol|parts|rocm|cudnn)")
  file(STRINGS "${modules}/FindNCCL.cmake" comments REGEX "^# Returns the release of a header")
  expect(NOT unneeded AND comments)

  copy_checkout()
  file(APPEND "${modules}/gpudeps/catalog/nccl.cmake" "# One more comment.\n")
  vendor_with(-DOUTPUT=changed/FindNCCL.cmake)
  must(sh -c "diff project/cmake/FindNCCL.cmake changed/FindNCCL.cmake | grep '^[<>]'")
  expect(output STREQUAL "> # One more comment."
  )
endfunction()

function(test_files_stay_within_their_sizes)
  foreach(case IN ITEMS NCCL:1300 CUDNN:1700)
    string(REPLACE ":" ";" case ${case})
    list(POP_FRONT case package most)
    vendor(Find${package}.cmake)
    must(sh -c "wc -l < project/cmake/Find${package}.cmake")
    expect(output LESS_EQUAL most)
  endforeach()
endfunction()

function(test_several_modules_share_one_file)
  vendor_with("-DOUTPUT=project/cmake/FindNccl.cmake|project/cmake/FindCUDNN.cmake" -DREPLACES=singa)
  prints("FindCUDNN.cmake\nFindNccl.cmake\ngpudeps.cmake" ls project/cmake)
  must(sh -c "cat project/cmake/Find*.cmake | wc -l")
  expect(output LESS 200)
  put(nccl 2.26.2 usr)
  put(cudnn 9.12.0 usr)
  program_of("${app_nccl}" "find_package(CUDNN REQUIRED)\nfind_package(Nccl REQUIRED)
expect(CUDNN_VERSION STREQUAL 91200)\ntarget_link_libraries(app NCCL::nccl CUDNN::cudnn)"
  )
  passes()
  runs(22602)
endfunction()

function(test_file_of_any_name_keeps_the_projects_target_and_hint)
  vendor_with(
    -DOUTPUT=project/cmake/gpu.cmake -DPACKAGE=cudnn -DREQUIRED=ON "-DGPUDEPS_cuDNN_TARGETS=cuda::cudnn|mine"
    -DGPUDEPS_CUDNN_ROOT_VARIABLES=MY_CUDNN
  )
  program_of("${app_cudnn}" "include(gpu)\ntarget_link_libraries(app cuda::cudnn mine)")
  refuses()
  put(cudnn 9.12.0 mine)
  set(ENV{MY_CUDNN} "${w}/mine")
  finds(9.12.0)
  runs(91200)

  # The command at its head makes the same file.
  file(STRINGS "${modules}/gpu.cmake" command REGEX "^# To update: cmake " LIMIT_COUNT 1)
  string(REPLACE "<gpudeps>" "${checkout}" command "${command}")
  string(REGEX REPLACE "^# To update: cmake" "'${CMAKE_COMMAND}'" command "${command}")
  string(REPLACE "\;" ";" command "${command}")
  write(again.sh "${command}")
  must(sh again.sh)
  must(cmp gpu.cmake project/cmake/gpu.cmake)
endfunction()

function(test_bad_options_are_refused_before_anything_is_written)
  foreach(
    case
    IN
    ITEMS
      "-DPACKAGE=MPI:is not known"
      "-DGPUDEPS_NCCL_TARGETS=a)b:no list of names"
      "-DOUTPUT=:no file of a known module"
  )
    string(REPLACE ":" ";" case "${case}")
    list(POP_FRONT case option words)
    execute_process(
      COMMAND "${CMAKE_COMMAND}" -DOUTPUT=${w}/FindNCCL.cmake ${option} -P "${checkout}/cmake/vendor.cmake"
      ERROR_VARIABLE errors
    )
    string(REGEX REPLACE "[ \n()]+" " " errors "${errors}")
    expect(errors MATCHES "${words}" AND NOT EXISTS "${w}/FindNCCL.cmake")
  endforeach()
endfunction()

# It differs from NCCL in every way that the catalog has a field for: names in lower and in mixed case, version macros
# that are defined through others, a SONAME that is not the major, a wheel outside nvidia/, and no version call.
function(test_another_library_costs_one_entry_and_a_module)
  copy_checkout()
  write(
    copy/cmake/modules/gpudeps/catalog/quark.cmake
    [[
macro(_gpudeps_catalog_quark)
  _gpudeps_catalog_defaults(quark QuarK)
  _gpudeps_catalog_file(QuarkRT ROLE main VERSION banner)
  set(lib_extensions version_headers macro_names)
  set(lib_package quark)
  set(lib_header QuarkApi.h)
  set(lib_header_patterns Quark*)
  set(lib_version_headers QuarkVersion.h)
  set(lib_version_macros quark_major quark_minor quark_patch)
  set(lib_soname_major 0)
  set(lib_version_call "")
  set(lib_banners "QuarK release {version}")
  set(lib_root_variables quark_ROOT)
  set(lib_wheel_dirs quark_libs)
endmacro()]]
  )
  write(
    copy/cmake/modules/Findquark.cmake
    "# Finds QuarK.\ninclude(\"\${CMAKE_CURRENT_LIST_DIR}/gpudeps/load.cmake\")\n_gpudeps_load(quark)\n_gpudeps_find_package(quark)\n"
  )
  set(wheel venv/${site}/quark_libs)
  write(venv/pyvenv.cfg "")
  write(${wheel}/include/QuarkApi.h "#include \"QuarkVersion.h\"\nint quarkSpin(void);\n"
  )
  write(
    ${wheel}/include/QuarkVersion.h
    "#define quark_major Q_B\n#define Q_B 4\n#define quark_minor 10\n#define quark_patch 1\n"
  )
  write(q.c "const char* banner = \"QuarK release 4.10.1\";\nint quarkSpin(void) { return 4; }")
  must(cc -shared -fPIC q.c -Wl,-soname,libQuarkRT.so.0 -o ${wheel}/libQuarkRT.so.0)
  set(ENV{VIRTUAL_ENV} "${w}/venv")

  set(app "#include <QuarkApi.h>\n#define CODE quark_major\n#define LOADED quarkSpin()\n")
  set(rest "expect(QUARK_VERIFIED AND quark_WHEEL_DIR STREQUAL quark_libs)\ntarget_link_libraries(app quark::quark)")
  program_of("${app}" "find_package(quark 4.10 REQUIRED)\n${rest}")
  finds(4.10.1)
  runs(4)
  program_of("${app}" "find_package(QuarK REQUIRED)\n${rest}")
  if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.24)
    finds_afresh(4.10.1 GPUDEPS_PROVIDE=quark CMAKE_PROJECT_TOP_LEVEL_INCLUDES=${checkout}/cmake/provider.cmake)
  endif()
  vendor(FindQuarK.cmake)
  finds_afresh(4.10.1)
  must(sed -i "s/Q_B 4/Q_B 5/" ${wheel}/include/QuarkVersion.h)
  refuses()
  says(4.10.1 5.10.1)
endfunction()
