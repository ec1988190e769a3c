# Static libraries.

# A toolkit whose archives define what the fakes below call.
function(put_static_toolkit)
  put_cuda(12.8 usr/local/cuda)
  file(MAKE_DIRECTORY "${w}/usr/local/cuda/lib64")
  foreach(name IN ITEMS cudart_static cublasLt_static)
    write(${name}.c "int from_${name}(void) { return 0; }")
    must(cc -c ${name}.c)
    must(ar rcs usr/local/cuda/lib64/lib${name}.a ${name}.o)
  endforeach()
endfunction()

function(add_member archive code)
  write(member.c "${code}")
  must(cc -c member.c)
  must(ar rs ${archive} member.o)
endfunction()

function(links_nothing_shared name)
  file(STRINGS "${w}/build/app" needed REGEX "^lib${name}.*\\.so")
  expect(NOT needed)
endfunction()

function(test_switch_links_the_archive_with_what_it_needs)
  put_static_toolkit()
  put(nccl 2.26.2 mine STATIC ON)
  add_member(mine/lib/libnccl_static.a "int from_cudart_static(void);
int ncclExtra(void) { return from_cudart_static(); }"
  )
  set(app "${app_nccl}int ncclExtra(void);\nint (*extra)(void) = ncclExtra;\n")
  program_of("${app}" "find_package(NCCL REQUIRED)\nexpect(NCCL_VERIFIED)\ntarget_link_libraries(app NCCL::nccl)")
  finds(2.26.2 NCCL_ROOT=@/mine NCCL_USE_STATIC_LIBS=ON)
  recorded(cuda_version 12.8)
  runs(22602)
  links_nothing_shared(nccl)
endfunction()

function(test_static_target_is_offered_only_for_the_same_release)
  put(nccl 2.26.2 mine STATIC ON)
  program_of("${app_nccl}" "find_package(NCCL REQUIRED)\ntarget_link_libraries(app NCCL::nccl_static)")
  finds(2.26.2 NCCL_ROOT=@/mine)
  runs(22602)
  links_nothing_shared(nccl)
  put(nccl 2.22.3 - LIB mine/lib STATIC ON NAMES none)
  project_of("find_package(NCCL REQUIRED)\nexpect(NOT TARGET NCCL::nccl_static)" C)
  finds(2.26.2)
  refuses(NCCL_USE_STATIC_LIBS=ON)
  says(2.22.3 2.26.2)
endfunction()

function(test_static_cudnn_links_every_part_whole)
  put_static_toolkit()
  put(cudnn 9.12.0 mine STATIC ON NAMES none)
  add_member(
    mine/lib/libcudnn_heuristic_static.a
    "#include <stdio.h>\nint from_cublasLt_static(void);
__attribute__((constructor)) static void enlist(void) { printf(\"%d:\", from_cublasLt_static()); }"
  )
  file(RENAME "${w}/mine/lib/libcudnn_cnn_static.a" "${w}/mine/lib/libcudnn_cnn_static_v9.a")
  links(CUDNN COMPONENTS cnn)
  finds(9.12.0 CUDNN_ROOT=@/mine CUDNN_USE_STATIC_LIBS=ON GPUDEPS_STRICT=ON)
  build()
  prints("0:91200 91200" build/app)
  put(cudnn 9.19.0 - INCLUDE mine/include)
  refuses()
  says(9.12.0 9.19.0)
endfunction()

function(test_missing_archive_is_refused)
  put(nccl 2.26.2 mine)
  asks(NCCL)
  refuses(NCCL_ROOT=@/mine NCCL_USE_STATIC_LIBS=ON)
  says("lacks its libnccl_static.a")
endfunction()

function(test_hint_that_names_an_archive_links_it)
  put(nccl 2.26.2 mine STATIC ON)
  asks(NCCL)
  finds(2.26.2 NCCL_LIBRARY=@/mine/lib/libnccl_static.a GPUDEPS_STRICT=ON)
  recorded(library_file @/mine/lib/libnccl_static.a)
endfunction()
