# NVSHMEM, cuTENSOR, cuSPARSELt, cuDSS and TensorRT.

# A package, its entry, a release and an older one, its main target, its header, its main file and its wheel's folder.
set(
  libraries
  "NVSHMEM nvshmem 3.4.5 3.3.9 NVSHMEM::nvshmem nvshmem.h libnvshmem_host.so.3 nvidia/nvshmem"
  "CUTENSOR cutensor 2.5.0 2.2.0 CUTENSOR::cutensor cutensor.h libcutensor.so.2 cutensor"
  "CUSPARSELT cusparselt 0.10.0 0.8.1 CUSPARSELT::cusparselt cusparseLt.h libcusparseLt.so.0 nvidia/cu13"
  "CUDSS cudss 0.7.1 0.5.0 CUDSS::cudss cudss.h libcudss.so.0 nvidia/cu12"
  "TensorRT tensorrt 10.16.1 10.13.2 TensorRT::nvinfer NvInfer.h libnvinfer.so.10 tensorrt_libs"
)

# Starts on one row, with a machine that has nothing.
macro(start row)
  string(REPLACE " " ";" fields "${row}")
  list(
    POP_FRONT fields
    package
    name
    version
    older
    target
    header
    soname
    wheel_dir
  )
  string(REPLACE "." ";" numbers ${version})
  list(POP_FRONT numbers major minor patch)
  math(EXPR code "${major} * 10000 + ${minor} * 100 + ${patch}")
  set(app "#include <${header}>\n#define CODE FAKE_HEADER_CODE\n#define LOADED FAKE_LIBRARY_CODE()\n")
  remove(
    build
    mine
    other
    usr
    venv
  )
endmacro()

function(test_wheel_is_found_built_against_and_shipped)
  foreach(row IN LISTS libraries)
    start("${row}")
    write(venv/pyvenv.cfg "")
    put(${name} ${version} venv/${site}/${wheel_dir} NAMES wheel)
    set(ENV{VIRTUAL_ENV} "${w}/venv")
    program_of("${app}" "find_package(${package} ${version} EXACT REQUIRED)\ntarget_link_libraries(app ${target})
expect(${package}_SONAME STREQUAL ${soname} AND ${package}_WHEEL_DIR STREQUAL ${wheel_dir}/lib)
expect(${package}_VERSION_CODE EQUAL ${code} AND ${package}_CUDA_VERSION MATCHES ^12)
expect(${package}_VERIFIED OR ${name} STREQUAL cudss)
set_property(TARGET app PROPERTY INSTALL_RPATH \$ORIGIN)
install(TARGETS app DESTINATION .)\ninstall(FILES \${${package}_RUNTIME_LIBRARIES} DESTINATION .)"
    )
    finds(${version} GPUDEPS_STRICT=ON)
    runs(${code})
    remove(out/app)
    must("${CMAKE_COMMAND}" --install build --prefix out)
    remove(venv)
    prints("${code} ${code}" out/app)
  endforeach()
  expect(EXISTS "${w}/out/nvshmem_bootstrap_uid.so.3" AND NOT EXISTS "${w}/out/libnvshmem_device.a")
endfunction()

function(test_variables_get_the_chosen_release_from_a_vendored_file)
  needs_cmake(3.19)
  foreach(row IN LISTS libraries)
    start("${row}")
    put(${name} ${version} mine NAMES wheel)
    put(${name} ${older} other)
    vendor(Find${package}.cmake)
    program_of("${app}" "include_directories(\${w}/other/include)\ntarget_link_directories(app PRIVATE \${w}/other/lib)
find_package(${package} REQUIRED)\ninclude_directories(\${${package}_INCLUDE_DIRS})
target_link_libraries(app \${${package}_LIBRARIES})"
    )
    finds(${version} ${package}_ROOT=@/mine)
    runs(${code})
  endforeach()
endfunction()

function(test_bad_files_are_refused_with_their_cause)
  foreach(row IN LISTS libraries)
    start("${row}")
    asks(${package})
    put(${name} ${version} mine)
    put(${name} ${older} - INCLUDE mine/include)
    refuses(${package}_ROOT=@/mine)
    says("(from ${package}_ROOT) is of release ${version}" "is of ${older}")
    put(${name} ${version} mine)
    patch(mine/lib/${soname} 18 "\\025\\000")
    refuses()
    says("another CPU")
    put(${name} ${version} mine)
    must(truncate -s 3000 mine/lib/${soname})
    refuses()
    says(truncated)
    remove(mine)
    put(${name} ${version} - LIB mine/lib NAMES runtime)
    refuses()
    says(-U${package}_ROOT)
  endforeach()
endfunction()

function(test_deb_for_the_projects_cuda_is_chosen)
  set(folders nvshmem libcutensor libcusparseLt libcudss)
  foreach(row folder IN ZIP_LISTS libraries folders)
    if(NOT folder)
      break()
    endif()
    start("${row}")
    foreach(cuda IN ITEMS 12 13)
      string(REPLACE nvshmem/ nvshmem_ include usr/include/${folder}/${cuda})
      put(${name} ${version} - INCLUDE ${include} LIB usr/lib/${triplet}/${folder}/${cuda} CUDA ${cuda}.0)
    endforeach()
    asks(${package})
    finds(${version} CUDAToolkit_VERSION=12.8)
    recorded(library_file @/usr/lib/${triplet}/${folder}/12/${soname})
    string(REPLACE 13 12 include ${include})
    recorded(include_dir @/${include})
    warns(CUDAToolkit_VERSION=11.8)
    says("not the project's 11")
  endforeach()
endfunction()

function(test_hpc_sdk_has_nvshmem_and_cutensor)
  set(sdk opt/nvidia/hpc_sdk/Linux_${cpu}/25.9)
  put(nvshmem 3.4.5 ${sdk}/comm_libs/12.9/nvshmem)
  put(cutensor 2.2.0 ${sdk}/math_libs/12.9/targets/${cpu}-linux)
  project_of("find_package(NVSHMEM REQUIRED)\nfind_package(CUTENSOR REQUIRED COMPONENTS Mg OPTIONAL_COMPONENTS mp)
expect(TARGET CUTENSOR::cutensor_mg AND CUTENSOR_Mg_FOUND AND NOT CUTENSOR_mp_FOUND AND TARGET cuTENSOR::cuTENSOR)"
  )
  finds(2.2.0)
  recorded(origin hpc-sdk)
endfunction()

function(test_static_cutensor_is_linked)
  list(GET libraries 1 row)
  start("${row}")
  put(cutensor 2.5.0 mine STATIC ON NAMES none)
  program_of("${app}" "find_package(CUTENSOR REQUIRED COMPONENTS mg)\ntarget_link_libraries(app CUTENSOR::cutensor_mg)")
  finds(2.5.0 CUTENSOR_ROOT=@/mine CUTENSOR_USE_STATIC_LIBS=ON GPUDEPS_STRICT=ON)
  runs(20500)
endfunction()

function(test_nvshmem_without_its_device_library_lacks_that_component)
  put(nvshmem 3.5.19 conda PARTS nvshmem_host)
  project_of("find_package(NVSHMEM REQUIRED OPTIONAL_COMPONENTS device)
expect(NVSHMEM_host_FOUND AND NOT NVSHMEM_device_FOUND AND TARGET nvshmem::nvshmem_host AND NOT TARGET nvshmem::nvshmem_device)"
  )
  finds(3.5.19 NVSHMEM_ROOT=@/conda)
  asks(NVSHMEM COMPONENTS device)
  refuses()
  says("comes without the component device")
endfunction()

function(test_tensorrt_wheel_pairs_with_headers_of_its_release)
  list(GET libraries 4 row)
  start("${row}")
  write(venv/pyvenv.cfg "")
  put(tensorrt 10.16.1 - LIB venv/${site}/tensorrt_dispatch_libs PARTS nvinfer_dispatch NAMES wheel)
  put(tensorrt 10.16.1 - LIB venv/${site}/tensorrt_lean_libs PARTS nvinfer_lean NAMES wheel)
  put(tensorrt 10.16.1 - INCLUDE mine/include)
  put(tensorrt 10.13.2 - INCLUDE other/include)
  set(ENV{VIRTUAL_ENV} "${w}/venv")
  program_of("${app}" "find_package(TensorRT REQUIRED COMPONENTS Dispatch)\nfind_package(TensorRT REQUIRED COMPONENTS dispatch)
expect(TENSORRT_FOUND AND NOT TARGET TensorRT::nvinfer AND TensorRT_SONAME STREQUAL libnvinfer_dispatch.so.10)
target_link_libraries(app TensorRT::nvinfer_dispatch)"
  )
  foreach(hint IN ITEMS CMAKE_PREFIX_PATH=@/mine TENSORRT_ROOT=@/mine TensorRT_INCLUDE_DIR=@/mine/include)
    finds_afresh(10.16.1 ${hint} CMAKE_POLICY_DEFAULT_CMP0144=NEW)
  endforeach()
  runs(101601)
  refuses(TensorRT_INCLUDE_DIR=@/other/include)
  says(10.13.2 10.16.1)
  refuses(-UTensorRT_INCLUDE_DIR TensorRT_ROOT=@/venv/${site})
  remove(build)
  asks(TensorRT)
  refuses(TensorRT_INCLUDE_DIR=@/mine/include)
  says("lacks its libnvinfer.so.10")
endfunction()

function(test_component_may_be_named_after_its_file)
  put(tensorrt 10.16.1 usr)
  project_of("find_package(TensorRT REQUIRED COMPONENTS nvinfer nvonnxparser nvinfer_plugin)
expect(TensorRT_nvonnxparser_FOUND AND TensorRT_onnxparser_FOUND AND TensorRT_LIBRARIES MATCHES nvonnxparser)"
  )
  finds(10.16.1)
endfunction()

function(test_tensorrt_with_a_part_of_another_release_is_refused)
  asks(TensorRT)
  put(tensorrt 10.7.1 mine NAMES wheel)
  put(tensorrt 10.13.2 - LIB mine/lib NAMES wheel PARTS nvinfer_lean)
  refuses(TensorRT_ROOT=@/mine)
  says(libnvinfer_lean.so.10 10.13.2 10.7.1)
endfunction()

function(test_provider_leaves_the_projects_own_module_until_gpudeps_is_asked_for)
  needs_cmake(3.24)
  put(cutensor 2.5.0 usr)
  write(project/cmake/FindCUTENSOR.cmake "set(CUTENSOR_FOUND TRUE)\nset(CUTENSOR_VERSION own)")
  project_of([[
set(CMAKE_MODULE_PATH ${CMAKE_SOURCE_DIR}/cmake)
find_package(CUTENSOR REQUIRED)
message(STATUS <${CUTENSOR_VERSION}>)]]
  )
  passes(${provider} GPUDEPS_PROVIDE=NVSHMEM)
  says(<own>)
  foreach(provided IN ITEMS ALL NVSHMEM|cuTENSOR)
    passes(GPUDEPS_PROVIDE=${provided})
    says(<2.5.0>)
  endforeach()
endfunction()
